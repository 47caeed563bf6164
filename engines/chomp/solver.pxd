from cython cimport final
from plyworks.engines.chomp.losing cimport LosingShapes
from plyworks.engines.chomp.types cimport RowWinsPtr
from plyworks.engines.core.bits cimport U8Ptr, U64Ptr, i32, u64
from plyworks.engines.core.memory cimport Memory


@final
cdef class Solver(Memory):
    cdef readonly bytes shape
    cdef readonly u64 size
    cdef readonly u64 solved
    cdef readonly u64 block_limit
    cdef readonly u64 most_bytes
    cdef readonly LosingShapes losing
    cdef i32 rows
    cdef U64Ptr offsets
    cdef U8Ptr lower
    cdef U64Ptr block
    cdef U64Ptr row_wins
    cdef RowWinsPtr growing

    cdef void solve_block(self) noexcept nogil
    cdef bint mark_lower_bites(self, i32 fixed) noexcept nogil
    cdef void sweep(self, i32 row, u64 start, u64 first, u64 last, i32 growing) noexcept nogil
    cdef inline void record_loss(self, u64 place, i32 growing) noexcept nogil
    cdef void extend(self, U64Ptr wins, i32 row, i32 length, U64Ptr target, u64 at) noexcept nogil
