from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport i32, u64
from plyworks.engines.core.types cimport MovePtr

cdef i32 list_moves(PositionPtr p, i32 kinds, u64 movers, MovePtr out) noexcept nogil
