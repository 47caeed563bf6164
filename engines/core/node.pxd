from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.frame cimport FramePtr, NodePtr
from plyworks.engines.core.types cimport CandidatePtr, Move, Score
from plyworks.engines.core.worker cimport Worker

cdef Score begin(Worker w, NodePtr node) noexcept nogil
cdef Score probe_tt(Worker w, NodePtr node) noexcept nogil
cdef void static_eval(Worker w, NodePtr node) noexcept nogil
cdef void make_move(Worker w, FramePtr frame, CandidatePtr move, i32 kind, bint probed) noexcept nogil
cdef bint make_null_move(Worker w, FramePtr frame) noexcept nogil
cdef void extend_pv(FramePtr frame, Move move) noexcept nogil
cdef void store_tt(Worker w, NodePtr node, Move move, Score score, i32 bound) noexcept nogil
cdef Score no_moves_score(Worker w, NodePtr node) noexcept nogil
cdef void load_entry(Worker w, NodePtr node) noexcept nogil
cdef Score unproved(Score loss) noexcept nogil
