from cython cimport final
from plyworks.engines.core.bits cimport U32Ptr, i32
from plyworks.engines.core.types cimport Move
from plyworks.engines.pentago.rules cimport PentagoRules
from plyworks.engines.pentago.solver cimport Solver
from plyworks.engines.pentago.types cimport SightPtr


@final
cdef class Pentago(PentagoRules):
    cdef SightPtr sight
    cdef Solver tactics
    cdef U32Ptr safe

    cdef void note_threat(self) noexcept nogil
    cdef i32 forcing_win(self) noexcept nogil
