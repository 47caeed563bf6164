from engines.core.bits cimport u16
from engines.core.frame cimport FramePtr, PickerPtr
from engines.core.worker cimport Worker

cdef void start_picking(Worker w, FramePtr frame, PickerPtr picker, u16 table_key) noexcept nogil
cdef bint pick(Worker w, FramePtr frame, PickerPtr picker) noexcept nogil
