from plyworks.engines.chess.syzygy.types cimport SubtablePtr
from plyworks.engines.core.bits cimport i32, u64

cdef i32 stored_value(SubtablePtr table, u64 index) noexcept nogil
cdef i32 stored_distance(SubtablePtr table, i32 value, i32 wdl) noexcept nogil
