from cython cimport final
from plyworks.engines.core.bits cimport U64Ptr, i32, u64
from plyworks.engines.core.clock cimport Clock
from plyworks.engines.core.memory cimport Memory


@final
cdef class Solver(Memory):
    cdef readonly bytes shape
    cdef readonly u64 size
    cdef readonly u64 losing
    cdef i32 rows
    cdef U64Ptr below
    cdef U64Ptr wins
    cdef U64Ptr shadows
    cdef U64Ptr watchers
    cdef Clock clock
    cdef bint stopped
    cdef u64 work

    cdef u64 shadow_size(self, i32 row) noexcept nogil
    cdef void sweep(self, i32 row, u64 start, u64 first, u64 last, i32 watching) noexcept nogil
    cdef void cast_shadow(self, i32 row, i32 length, U64Ptr target, u64 at) noexcept nogil
    cdef inline void merge(self, U64Ptr target, u64 at, U64Ptr source, u64 start, u64 count) noexcept nogil
    cdef inline void spend(self, u64 work) noexcept nogil
