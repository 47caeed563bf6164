cimport cython

from plyworks.engines.core.bits cimport IntPtr, U64Ptr, i32, u64
from plyworks.engines.core.clock cimport Clock
from plyworks.engines.core.frame cimport FramePtr, Parameters
from plyworks.engines.core.game cimport Game
from plyworks.engines.core.history cimport History
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.tt cimport TranspositionTable


@cython.final
cdef class Worker(Memory):
    cdef readonly Game game
    cdef readonly Clock clock
    cdef TranspositionTable tt
    cdef History history
    cdef object parameters
    cdef Parameters params
    cdef U64Ptr salts
    cdef bint proving
    cdef bint exhaustive
    cdef FramePtr root
    cdef IntPtr reductions
    cdef i32 list_size
    cdef readonly u64 nodes
    cdef readonly i32 seldepth
    cdef readonly bint aborted
    cdef readonly u64 node_limit
    cdef u64 next_poll
    cdef i32 root_depth

    cdef void poll(self) noexcept nogil
