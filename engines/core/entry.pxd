# One record of the transposition table.
from engines.core.bits cimport i16, u8, u16, u32

cdef enum:  # Entry.flags; the bits above these hold the generation
    LOWER = 1
    UPPER = 2
    EXACT = 3
    ON_PV = 4

ctypedef struct Entry:
    u32 check
    u16 move  # a short key
    i16 score
    i16 static_eval
    u8 depth
    u8 flags

ctypedef Entry* EntryPtr
