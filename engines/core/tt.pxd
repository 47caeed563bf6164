cimport cython

from plyworks.engines.core.bits cimport U8Ptr, i32, u64
from plyworks.engines.core.entry cimport EntryPtr
from plyworks.engines.core.memory cimport Memory


@cython.final
cdef class TranspositionTable(Memory):
    cdef U8Ptr data
    cdef u64 buckets
    cdef i32 generation
    cdef bint clean

    cdef void load(self, u64 key, i32 height, EntryPtr out) noexcept nogil
    cdef void store(self, u64 key, i32 height, EntryPtr fresh) noexcept nogil
    cdef EntryPtr bucket(self, u64 key) noexcept nogil
