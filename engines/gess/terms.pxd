# What the evaluation counts, in the order of the table in weights.py.
from plyworks.engines.core.bits cimport i32

cdef enum:
    TEMPO
    STONES
    BACK_STONES
    MIDDLE_STONES
    FAR_STONES
    EDGE_STONES
    CENTRE_STONES
    LONE_STONES
    RANK_PAIRS
    FILE_PAIRS
    DIAGONAL_PAIRS
    CUPS
    HOME_REACH
    AWAY_REACH
    ATTACKED_STONES
    SECOND_RING
    THIRD_RING
    RINGS_APART
    RING_RANK
    RING_AT_BACK
    RING_OFF_CENTRE
    INNER_SHIELD
    OUTER_SHIELD
    OPEN_FILES
    INTRUDERS
    NEAR_REACH
    WIDE_REACH
    OPEN_FRONT
    OPEN_FLANKS
    BATTERIES
    PRESSURE
    TERM_COUNT

cdef enum:
    FULL_PHASE = 64

ctypedef i32 Terms[TERM_COUNT]
