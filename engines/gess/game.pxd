from plyworks.engines.core.bits cimport IntPtr
from plyworks.engines.core.sums cimport Sums
from plyworks.engines.gess.rules cimport Rules


cdef class Gess(Rules):
    cdef object weights
    cdef Sums sums
    cdef IntPtr factors
