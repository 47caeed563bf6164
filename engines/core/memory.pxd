from engines.core.bits cimport U64Ptr, VoidPtr, u64


cdef class Memory:
    cdef U64Ptr blocks

    cdef VoidPtr reserve(self, u64 size) except *
