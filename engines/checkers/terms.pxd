# Where each table of the evaluation starts among its weights.
from engines.core.bits cimport I16Ptr, IntPtr, i32

cdef enum:
    STAGES = 3
    WINDOW_SIZE = 6561
    WINDOWS = 0  # both sides' men on eight squares, in five places
    FORMATIONS = WINDOWS + 5 * WINDOW_SIZE  # stage, pair of rows, own men on them
    KING_SQUARES = FORMATIONS + STAGES * 4 * 256  # the foe's back rank, the king's square
    PIECES = KING_SQUARES + 16 * 35  # own pieces, the foe's
    KINGS = PIECES + 13 * 13  # stage, own kings, the foe's
    MOBILITY = KINGS + STAGES * 4 * 4  # turn, stage, safe steps
    STRANDED = MOBILITY + 2 * STAGES * 8  # turn, men in the foe's half with no safe step
    RUNAWAYS = STRANDED + 2 * 4  # turn, whether there is a king, men with a free way to the far row
    TRAPPED = RUNAWAYS + 2 * 2 * 4  # turn, kings with no safe step
    IDLE_KINGS = TRAPPED + 2 * 4  # behind, level or ahead; kings far from the foe
    THREATS = IDLE_KINGS + 3 * 4  # stage, the waiting side's pieces that could jump
    OPPOSITION = THREATS + STAGES * 3  # pieces a side when level, who has the move
    WEIGHT_COUNT = OPPOSITION + 13 * 2

ctypedef struct Tally:
    i32 sum
    I16Ptr weights
    IntPtr slots

ctypedef Tally* TallyPtr
ctypedef i32 Slots[64]
