from plyworks.engines.core.bits cimport U64Ptr, i32, u64
from plyworks.engines.core.types cimport Move, MovePtr
from plyworks.engines.gess.types cimport BoardPtr

cdef void survey(BoardPtr board, U64Ptr area) noexcept nogil
cdef Move move_to(BoardPtr board, i32 side, i32 target, i32 direction) noexcept nogil
cdef i32 row_moves(BoardPtr board, i32 side, i32 y, u64 wanted, MovePtr out) noexcept nogil
cdef i32 list_moves(BoardPtr board, i32 side, U64Ptr wanted, MovePtr out) noexcept nogil
