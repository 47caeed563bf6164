# The plain data of one search thread.
from plyworks.engines.core.bits cimport I16Ptr, i32, u16
from plyworks.engines.core.entry cimport Entry
from plyworks.engines.core.types cimport Candidate, CandidatePtr, Move, MovePtr, Score

# Tuning, field for field.
ctypedef struct Rules:
    i32 max_height
    i32 follow_size
    i32 facets
    i32 aspiration
    i32 threat_extension
    i32 lone_reply_extension
    i32 static_depth
    i32 static_margin
    i32 razor_margin
    i32 null_reduction
    i32 null_margin
    i32 probcut_margin
    i32 probcut_quiet
    i32 iir_depth
    i32 singular_depth
    i32 singular_margin
    i32 late_moves
    i32 late_growth
    i32 futility_base
    i32 futility_margin
    i32 history_margin
    i32 quiet_loss
    i32 noisy_loss
    i32 reduction_scale
    i32 reduction_base
    i32 quiescence_plies
    i32 quiescence_margin
    i32 compulsory_noise
    i32 table_depth

cdef enum:  # the move picker's stages
    TABLE_MOVE
    LIST_NOISY
    GOOD_NOISY
    KILLER
    LIST_QUIET
    QUIETS
    BAD_NOISY

cdef enum:
    REMEMBERED = 32  # moves at a node whose history a cut-off lowers
    COUNTED_PLIES = 64  # a countdown below this is part of a position's key in the table
    FRAMES_BEFORE = 4  # frames below the root, so that any node can look back

# The moves of one node.
ctypedef struct Picker:
    Candidate current
    i32 kind  # of the current move
    i32 stage
    i32 position
    i32 count
    i32 bad_count
    bint skip_quiet
    bint skip_bad
    u16 table_key
    Move table_move
    Move killer_move
    CandidatePtr moves

ctypedef Picker* PickerPtr

# What a node shares with the nodes above and below it.
ctypedef struct Frame:
    i32 height
    Score static_eval  # corrected; NO_SCORE when threatened
    I16Ptr replies  # continuation history of the move being searched
    i32 follow  # of that move; Tuning.follow_size for a pass
    i32 kind  # of that move; 0 for a pass
    i32 index  # of that move
    i32 reduction  # of that move
    i32 cutoffs
    i32 double_extensions
    Move excluded
    u16 killer
    i32 pv_length
    MovePtr pv
    CandidatePtr moves

ctypedef Frame* FramePtr

# What the parts of the node function share.
ctypedef struct Node:
    FramePtr frame
    Entry entry
    Score alpha
    Score beta
    Score best
    Score raw_eval
    Score estimate  # the evaluation, improved by the table's score
    i32 depth
    i32 tried
    bint on_pv
    bint was_pv
    bint expect_cut
    bint improving
    bint noisy_table_move

ctypedef Node* NodePtr

# Moves that were searched at a node and were not best.
ctypedef struct Failures:
    i32 count
    i32 kinds[<int>REMEMBERED]
    Candidate moves[<int>REMEMBERED]

ctypedef Failures* FailuresPtr
