from engines.checkers.types cimport StatePtr
from engines.core.bits cimport i32
from engines.core.game cimport Game


cdef class Checkers(Game):
    cdef StatePtr state
    cdef object setup

    cdef bint drawn(self, i32 height) noexcept nogil
