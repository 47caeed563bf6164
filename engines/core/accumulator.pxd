cimport cython

from plyworks.engines.core.bits cimport I16Ptr, IntPtr, U64Ptr, i32
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.network cimport Network
from plyworks.engines.core.types cimport Score


@cython.final
cdef class Accumulator(Memory):
    cdef Network network
    cdef i32 words
    cdef IntPtr perspectives
    cdef IntPtr slot_perspectives
    cdef U64Ptr inputs
    cdef IntPtr added
    cdef IntPtr removed
    cdef I16Ptr sums

    cdef encode(self, U64Ptr inputs, i32 turn, i32 bucket)
    cdef void update(self, U64Ptr inputs, i32 slot) noexcept nogil
    cdef void refresh(self, U64Ptr inputs, i32 side, I16Ptr sums) noexcept nogil
    cdef Score score(self, U64Ptr inputs, i32 slot, i32 turn, i32 bucket) noexcept nogil
