from engines.core.bits cimport IntPtr
from engines.gess.rules cimport Rules


cdef class Gess(Rules):
    cdef object weights
    cdef IntPtr factors
