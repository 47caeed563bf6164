cimport cython

from plyworks.engines.core.bits cimport I16Ptr, IntPtr, i32
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.types cimport Score


@cython.final
cdef class Network(Memory):
    cdef readonly i32 inputs
    cdef readonly i32 width
    cdef readonly i32 buckets
    cdef double scale
    cdef I16Ptr rows
    cdef I16Ptr biases
    cdef I16Ptr output_rows
    cdef I16Ptr output_biases

    cdef void update(self, I16Ptr sums, I16Ptr before, IntPtr added, i32 adds, IntPtr removed, i32 removes, i32 perspective) noexcept nogil
    cdef Score output(self, I16Ptr own, I16Ptr other, i32 bucket) noexcept nogil
