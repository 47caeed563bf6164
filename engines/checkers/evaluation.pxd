from engines.checkers.types cimport BoardPtr, StatePtr
from engines.core.bits cimport I16Ptr, i32
from engines.core.types cimport Score

cdef Score evaluate(StatePtr state, I16Ptr weights) noexcept nogil
cdef list slots_used(BoardPtr board, i32 waiting, I16Ptr weights)
