from cython cimport final
from plyworks.engines.core.bits cimport U32Ptr, i32
from plyworks.engines.core.types cimport Move
from plyworks.engines.pentago.rules cimport PentagoRules
from plyworks.engines.pentago.solver cimport Solver
from plyworks.engines.pentago.types cimport LineCountsPtr


@final
cdef class Pentago(PentagoRules):
    cdef LineCountsPtr counts
    cdef Solver threat_solver
    cdef U32Ptr safe

    cdef void update_threatened(self) noexcept nogil
    cdef i32 forcing_win(self) noexcept nogil
