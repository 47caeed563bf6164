from engines.core.bits cimport IntPtr
from engines.core.sums cimport Sums
from engines.gess.rules cimport Rules


cdef class Gess(Rules):
    cdef object weights
    cdef Sums sums
    cdef IntPtr factors
