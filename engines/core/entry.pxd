# One record of the transposition table.
from plyworks.engines.core.bits cimport i16, u8, u16, u32
from plyworks.engines.core.types cimport NO_SCORE

cdef enum:  # Entry.flags; the bits above these hold the generation
    LOWER = 1
    UPPER = 2
    EXACT = 3
    TT_PV = 4

ctypedef struct Entry:
    u32 check
    u16 move  # a short key
    i16 score
    i16 static_eval
    u8 depth
    u8 flags

ctypedef Entry* EntryPtr


cdef inline void clear_entry(EntryPtr entry) noexcept nogil:
    entry.check = entry.move = entry.depth = entry.flags = 0
    entry.score = entry.static_eval = NO_SCORE
