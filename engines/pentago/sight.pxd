from plyworks.engines.core.bits cimport U32Ptr, i32, u64
from plyworks.engines.pentago.types cimport Arrangements, SightPtr

cdef void clear(SightPtr sight) noexcept nogil
cdef void place(SightPtr sight, i32 side, i32 cell) noexcept nogil
cdef Arrangements fives_at_once(SightPtr sight, i32 side) noexcept nogil
cdef Arrangements safe_swaps(SightPtr sight, i32 side, bint must_win, U32Ptr out) noexcept nogil
