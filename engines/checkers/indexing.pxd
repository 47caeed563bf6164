from plyworks.engines.checkers.types cimport BoardPtr, CursorPtr
from plyworks.engines.core.bits cimport i32, u64

cdef i32 slice_of(BoardPtr board) noexcept nogil
cdef u64 index_of(BoardPtr board) noexcept nogil
cdef bint seek(CursorPtr cursor, u64 index) noexcept nogil
