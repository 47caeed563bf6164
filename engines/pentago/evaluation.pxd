from plyworks.engines.core.bits cimport IntPtr, i32
from plyworks.engines.core.types cimport Score
from plyworks.engines.pentago.types cimport SightPtr

cdef Score evaluate(SightPtr sight, i32 side) noexcept nogil
cdef i32 promise(SightPtr sight, i32 side, i32 cell) noexcept nogil
cdef list features(SightPtr sight, i32 side)
