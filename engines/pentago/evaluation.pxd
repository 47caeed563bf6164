from plyworks.engines.core.bits cimport IntPtr, i32
from plyworks.engines.core.types cimport Score
from plyworks.engines.pentago.types cimport LineCountsPtr

cdef Score evaluate(LineCountsPtr counts, i32 side) noexcept nogil
cdef i32 cell_value(LineCountsPtr counts, i32 side, i32 cell) noexcept nogil
cdef list features(LineCountsPtr counts, i32 side)
