from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.frame cimport NodePtr, PickerPtr
from plyworks.engines.core.worker cimport Worker

cdef void note_trend(Worker w, NodePtr node) noexcept nogil
cdef bint is_far_ahead(Worker w, NodePtr node) noexcept nogil
cdef bint is_far_behind(Worker w, NodePtr node) noexcept nogil
cdef i32 pass_reduction(Worker w, NodePtr node) noexcept nogil
cdef bint is_hopeless(Worker w, NodePtr node, PickerPtr picker, i32 rating) noexcept nogil
cdef i32 late_reduction(Worker w, NodePtr node, PickerPtr picker, i32 rating) noexcept nogil
