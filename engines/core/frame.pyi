from typing import TypeAlias

from engines.core.bits import I16Ptr, Ptr, Struct
from engines.core.entry import Entry
from engines.core.tuning import Tuning
from engines.core.types import Candidate, CandidatePtr, Move, MovePtr, Score

Rules: TypeAlias = Tuning

TABLE_MOVE: int
LIST_NOISY: int
GOOD_NOISY: int
KILLER: int
LIST_QUIET: int
QUIETS: int
BAD_NOISY: int

REMEMBERED: int
COUNTED_PLIES: int
FRAMES_BEFORE: int

class Picker(Struct):
    current: Candidate
    kind: int
    stage: int
    position: int
    count: int
    bad_count: int
    skip_quiet: bool
    skip_bad: bool
    table_key: int
    table_move: Move
    killer_move: Move
    moves: CandidatePtr

PickerPtr: TypeAlias = Picker

class Frame(Struct):
    height: int
    static_eval: Score
    replies: I16Ptr
    follow: int
    kind: int
    index: int
    reduction: int
    cutoffs: int
    double_extensions: int
    excluded: Move
    killer: int
    pv_length: int
    pv: MovePtr
    moves: CandidatePtr

FramePtr: TypeAlias = Frame

class Node(Struct):
    frame: FramePtr
    entry: Entry
    alpha: Score
    beta: Score
    best: Score
    raw_eval: Score
    estimate: Score
    depth: int
    tried: int
    on_pv: bool
    was_pv: bool
    expect_cut: bool
    improving: bool
    noisy_table_move: bool

NodePtr: TypeAlias = Node

class Failures(Struct):
    count: int
    kinds: Ptr[int]
    moves: Ptr[Candidate]

FailuresPtr: TypeAlias = Failures
