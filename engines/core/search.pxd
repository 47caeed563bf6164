from engines.core.bits cimport i32
from engines.core.frame cimport NodePtr, PickerPtr
from engines.core.types cimport Score
from engines.core.worker cimport Worker

cdef Score search_move(Worker w, NodePtr node, PickerPtr picker, i32 rating, i32 extension) noexcept nogil
