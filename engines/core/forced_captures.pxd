from plyworks.engines.core.frame cimport NodePtr
from plyworks.engines.core.types cimport Score
from plyworks.engines.core.worker cimport Worker

cdef Score probe_forced(Worker w, NodePtr node) noexcept nogil
cdef Score play_captures(Worker w, NodePtr node) noexcept nogil
