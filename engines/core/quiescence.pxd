from engines.core.bits cimport i32
from engines.core.frame cimport FramePtr
from engines.core.types cimport Score
from engines.core.worker cimport Worker

cdef Score quiesce(Worker w, FramePtr frame, Score alpha, Score beta, i32 plies) noexcept nogil
