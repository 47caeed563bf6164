from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.frame cimport FramePtr
from plyworks.engines.core.types cimport Score
from plyworks.engines.core.worker cimport Worker

cdef Score qsearch(Worker w, FramePtr frame, Score alpha, Score beta, i32 plies) noexcept nogil
