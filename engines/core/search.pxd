from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.frame cimport NodePtr, PickerPtr
from plyworks.engines.core.types cimport Score
from plyworks.engines.core.worker cimport Worker

cdef Score search_move(Worker w, NodePtr node, PickerPtr picker, i32 history, i32 extension) noexcept nogil
