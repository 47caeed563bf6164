cimport cython

from plyworks.engines.core.bits cimport I16Ptr, IntPtr, U8Ptr, i32, i64, u32
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.types cimport Score

cdef u32 weigh(I16Ptr own, I16Ptr other, I16Ptr weights, i64 width) noexcept nogil


@cython.final
cdef class Network(Memory):
    cdef readonly i32 inputs
    cdef readonly i32 width
    cdef readonly i32 buckets
    cdef double unit  # from a weighted sum to the unit of the output biases ...
    cdef i64 scale  # ... and from that to a score, in 65,536ths
    cdef i32 outputs
    cdef i32 input_sets
    cdef U8Ptr king_buckets
    cdef I16Ptr rows
    cdef I16Ptr biases
    cdef I16Ptr output_rows
    cdef I16Ptr output_biases

    cdef void update(self, I16Ptr sums, I16Ptr before, IntPtr added, i32 adds, IntPtr removed, i32 removes, i32 perspective) noexcept nogil
    cdef Score output(self, I16Ptr own, I16Ptr other, i32 bucket) noexcept nogil
    cdef i32 second_layer(self, I16Ptr own, I16Ptr other, i32 bucket) noexcept nogil
