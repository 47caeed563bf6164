from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.frame cimport NodePtr, PickerPtr
from plyworks.engines.core.worker cimport Worker

cdef void set_improving(Worker w, NodePtr node) noexcept nogil
cdef bint reverse_futility(Worker w, NodePtr node) noexcept nogil
cdef bint razoring(Worker w, NodePtr node) noexcept nogil
cdef i32 null_move_reduction(Worker w, NodePtr node) noexcept nogil
cdef bint should_prune(Worker w, NodePtr node, PickerPtr picker, i32 history) noexcept nogil
cdef i32 late_move_reduction(Worker w, NodePtr node, PickerPtr picker, i32 history) noexcept nogil
