from plyworks.engines.checkers.types cimport StatePtr
from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.game cimport Game


cdef class CheckersRules(Game):
    cdef StatePtr state
    cdef object setup

    cdef bint drawn(self, i32 height) noexcept nogil
