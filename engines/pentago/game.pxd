from cython cimport final
from engines.core.bits cimport U32Ptr, i32
from engines.core.types cimport Move
from engines.pentago.rules cimport Pentago
from engines.pentago.solver cimport Solver
from engines.pentago.types cimport SightPtr


@final
cdef class Position(Pentago):
    cdef SightPtr sight
    cdef Solver tactics
    cdef U32Ptr safe

    cdef void note_threat(self) noexcept nogil
    cdef i32 forcing_win(self) noexcept nogil
