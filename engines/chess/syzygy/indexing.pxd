from plyworks.engines.chess.syzygy.types cimport SubtablePtr, TablePtr
from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport i32, u64

cdef u64 choose(i32 n, i32 k) noexcept nogil
cdef u64 leading_placements(TablePtr table, i32 leaders, i32 file) noexcept nogil
cdef i32 material_index(PositionPtr p) noexcept nogil
cdef i32 leading_file(TablePtr table, PositionPtr p, i32 swap) noexcept nogil
cdef u64 position_index(TablePtr table, SubtablePtr subtable, PositionPtr p, i32 swap) noexcept nogil
