from plyworks.engines.checkers.types cimport BoardPtr
from plyworks.engines.core.bits cimport i32, u64

cdef i32 slice_of(BoardPtr board) noexcept nogil
cdef u64 index_of(BoardPtr board) noexcept nogil
cdef bint board_at(i32 slice_number, u64 index, BoardPtr out) noexcept nogil
