from engines.checkers.types cimport BoardPtr
from engines.core.bits cimport U64Ptr, i32
from engines.core.memory cimport Memory


cdef class Tables(Memory):
    cdef readonly i32 most_pieces
    cdef readonly dict slices
    cdef U64Ptr addresses

    cdef i32 probe(self, BoardPtr board) noexcept nogil
