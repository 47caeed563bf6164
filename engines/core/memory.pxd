from plyworks.engines.core.bits cimport U64Ptr, VoidPtr, u64


cdef class Memory:
    cdef U64Ptr blocks
    cdef list mappings

    cdef VoidPtr reserve(self, u64 size) except *
    cdef VoidPtr reserve_pages(self, u64 size) except *
