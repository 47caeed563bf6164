from typing import TypeAlias

from engines.core.bits import I16Ptr, IntPtr, Struct

STAGES: int
WINDOW_SIZE: int
WINDOWS: int
FORMATIONS: int
KING_SQUARES: int
PIECES: int
KINGS: int
MOBILITY: int
STRANDED: int
RUNAWAYS: int
TRAPPED: int
IDLE_KINGS: int
THREATS: int
OPPOSITION: int
WEIGHT_COUNT: int

class Tally(Struct):
    sum: int
    weights: I16Ptr
    slots: IntPtr

TallyPtr: TypeAlias = Tally
Slots: TypeAlias = IntPtr
