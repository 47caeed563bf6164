from plyworks.engines.core.bits cimport U8Ptr, i32
from plyworks.engines.core.memory cimport Memory


cdef class Shapes(Memory):
    cdef U8Ptr table
    cdef i32 reach
    cdef i32 exact
    cdef bint caro
    cdef bint renju

    cdef i32 classify(self, i32 key, i32 side) noexcept nogil
    cdef i32 finished_row(self, i32 key, i32 side) noexcept nogil
    cdef i32 four(self, i32 key, i32 side, i32 fives) noexcept nogil
    cdef i32 shape(self, i32 key, i32 side) noexcept nogil
