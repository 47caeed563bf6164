from plyworks.engines.core.bits cimport u16
from plyworks.engines.core.frame cimport FramePtr, PickerPtr
from plyworks.engines.core.worker cimport Worker

cdef void start_picking(Worker w, FramePtr frame, PickerPtr picker, u16 tt_move_key) noexcept nogil
cdef bint pick(Worker w, FramePtr frame, PickerPtr picker) noexcept nogil
