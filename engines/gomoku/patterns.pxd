from plyworks.engines.core.bits cimport I16Ptr, i32
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.gomoku.shapes cimport Shapes
from plyworks.engines.gomoku.types cimport PatternPtr


cdef class Patterns(Memory):
    cdef Shapes shapes
    cdef PatternPtr black
    cdef PatternPtr white
    cdef I16Ptr situations
    cdef I16Ptr pairs

    cdef PatternPtr table(self, bint restricted)
    cdef void describe(self, PatternPtr pattern, i32 code, bint restricted) noexcept nogil
