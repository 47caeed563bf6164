cimport cython

from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport I8Ptr, I16Ptr, IntPtr, U64Ptr, VoidPtr, i32


@cython.final
cdef class Teacher:
    cdef list arrays
    cdef i32 width
    cdef I8Ptr rows
    cdef I16Ptr excess
    cdef IntPtr excess_starts
    cdef IntPtr psqt
    cdef I8Ptr stacks
    cdef I16Ptr sums
    cdef U64Ptr boards
    cdef I8Ptr values
    cdef IntPtr numbers

    cdef VoidPtr hold(self, array) except *
    cdef void change(self, I16Ptr sums, IntPtr on, i32 adds, IntPtr off, i32 removes) noexcept nogil
    cdef i32 transform(self, PositionPtr p, i32 side, i32 bucket, I8Ptr out) noexcept nogil
    cdef i32 evaluate(self, PositionPtr p) noexcept nogil
