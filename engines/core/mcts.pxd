from cython cimport final
from plyworks.engines.core.bits cimport IntPtr, i32, u32, u64
from plyworks.engines.core.clock cimport Clock
from plyworks.engines.core.game cimport Game
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.types cimport MovePtr
from plyworks.engines.core.uct_node cimport TreeNodePtr


cdef class Playout(Memory):
    cdef readonly Game game
    cdef u64 counter
    cdef MovePtr moves
    cdef MovePtr played

    cdef i32 finish(self) noexcept nogil


@final
cdef class Tree(Memory):
    cdef Playout playout
    cdef Game game
    cdef TreeNodePtr nodes
    cdef IntPtr ucb_values
    cdef u32 used
    cdef u32 capacity
    cdef i32 index_bits
    cdef readonly i32 deepest
    cdef i32 max_height

    cdef void expand(self, TreeNodePtr node, MovePtr moves, i32 count) noexcept nogil
    cdef inline void rate(self, TreeNodePtr parent, i32 index) noexcept nogil
    cdef inline i32 select(self, TreeNodePtr node) noexcept nogil
    cdef i32 descend(self, TreeNodePtr node, u32 siblings, i32 height) noexcept nogil
