from cython cimport final
from plyworks.engines.core.bits cimport U16Ptr, U32Ptr, U64Ptr, i64, u64
from plyworks.engines.core.memory cimport Memory


@final
cdef class LosingShapes(Memory):
    cdef readonly u64 count
    cdef readonly bint overflowed
    cdef u64 capacity
    cdef U16Ptr lows
    cdef U32Ptr index
    cdef u64 buckets

    cdef void append(self, u64 number) noexcept nogil
    cdef void index_up_to(self, u64 number) noexcept nogil
    cdef inline u64 rank(self, u64 number) noexcept nogil
    cdef i64 find(self, u64 number) noexcept nogil
    cdef void copy_to_bits(self, U64Ptr bits, u64 first, u64 end) noexcept nogil
