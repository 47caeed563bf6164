from cython cimport final
from plyworks.engines.chomp.solver cimport Solver
from plyworks.engines.core.bits cimport U8Ptr, U16Ptr, U64Ptr, i32, i64, u64
from plyworks.engines.core.clock cimport Clock
from plyworks.engines.core.memory cimport Memory


@final
cdef class Distances(Memory):
    cdef Solver solver
    cdef readonly u64 solved
    cdef U16Ptr known
    cdef U64Ptr filter
    cdef u64 mask
    cdef u64 filtered
    cdef U8Ptr stack
    cdef Clock clock
    cdef bint stopped
    cdef u64 visits
    cdef readonly u64 nodes
    cdef u64 max_nodes

    cdef void grow_filter(self) noexcept nogil
    cdef inline i64 place_of(self, u64 number) noexcept nogil
    cdef i32 to_loss(self, U8Ptr shape, u64 number, i64 place, i32 horizon) noexcept nogil
    cdef i32 best_bite(self, U8Ptr shape, u64 number, bint winning, i32 enough, i32 horizon) noexcept nogil
