from typing import TypeAlias

from engines.core.bits import Ptr

TEMPO: int
STONES: int
BACK_STONES: int
MIDDLE_STONES: int
FAR_STONES: int
EDGE_STONES: int
CENTRE_STONES: int
LONE_STONES: int
RANK_PAIRS: int
FILE_PAIRS: int
DIAGONAL_PAIRS: int
CUPS: int
HOME_REACH: int
AWAY_REACH: int
ATTACKED_STONES: int
SECOND_RING: int
THIRD_RING: int
RINGS_APART: int
RING_RANK: int
RING_AT_BACK: int
RING_OFF_CENTRE: int
INNER_SHIELD: int
OUTER_SHIELD: int
OPEN_FILES: int
INTRUDERS: int
NEAR_REACH: int
WIDE_REACH: int
TERM_COUNT: int
FULL_PHASE: int

Terms: TypeAlias = Ptr[int]
