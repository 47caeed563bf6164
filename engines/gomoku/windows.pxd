from plyworks.engines.core.bits cimport IntPtr, U8Ptr, U64Ptr, i32, u64
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.gomoku.rules cimport GomokuRules


cdef class Windows(Memory):
    cdef GomokuRules board
    cdef U64Ptr worth
    cdef U64Ptr vectors
    cdef U8Ptr counts

    cdef void place(self, i32 cell, i32 side, i32 sign) noexcept nogil
    cdef void credit(self, i32 start, i32 direction, u64 black, u64 white) noexcept nogil
    cdef i32 top_cells(self, i32 width, IntPtr out) noexcept nogil
