cimport cython

from plyworks.engines.core.bits cimport I16Ptr, IntPtr, U64Ptr, i32
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.network cimport Network
from plyworks.engines.core.types cimport Score


@cython.final
cdef class Accumulator(Memory):
    cdef Network network
    cdef i32 perspective
    cdef i32 words
    cdef U64Ptr inputs
    cdef IntPtr changes
    cdef I16Ptr rows

    cdef encode(self, U64Ptr inputs, i32 turn, i32 bucket)
    cdef Score score(self, U64Ptr inputs, i32 slot, i32 turn, i32 bucket) noexcept nogil
