from typing import TypeAlias

from engines.core.bits import Ptr, Struct

Move: TypeAlias = int
MovePtr: TypeAlias = Ptr[int]
Score: TypeAlias = int

NO_MOVE: int
MAX_GAME_PLY: int
MAX_PLY: int
MATE: int
MATE_BOUND: int
LIKELY_WIN: int
WIN_BOUND: int
MAX_EVAL: int
INFINITE: int
NO_SCORE: int
ONGOING: int
WON: int
LOST: int
DRAWN: int
NOISY: int
QUIET: int

class Candidate(Struct):
    move: Move
    order: int
    index: int
    follow: int

CandidatePtr: TypeAlias = Candidate
