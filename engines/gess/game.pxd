from plyworks.engines.core.bits cimport IntPtr
from plyworks.engines.core.accumulator cimport Accumulator
from plyworks.engines.gess.rules cimport GessRules


cdef class Gess(GessRules):
    cdef object weights
    cdef Accumulator accumulator
    cdef IntPtr factors
