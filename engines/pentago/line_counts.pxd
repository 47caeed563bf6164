from plyworks.engines.core.bits cimport U32Ptr, i32, u64
from plyworks.engines.pentago.types cimport Arrangements, LineCountsPtr

cdef void clear(LineCountsPtr counts) noexcept nogil
cdef void place(LineCountsPtr counts, i32 side, i32 cell) noexcept nogil
cdef Arrangements fives_at_once(LineCountsPtr counts, i32 side) noexcept nogil
cdef Arrangements safe_swaps(LineCountsPtr counts, i32 side, bint must_win, U32Ptr out) noexcept nogil
