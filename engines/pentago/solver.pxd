from cython cimport final
from plyworks.engines.core.bits cimport U32Ptr, U64Ptr, i32, u64
from plyworks.engines.core.clock cimport Clock
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.pentago.types cimport Arrangements, SolverEntryPtr, LineCountsPtr


@final
cdef class Solver(Memory):
    cdef public u64 nodes
    cdef readonly bint stopped
    cdef SolverEntryPtr table
    cdef u64 slots
    cdef U64Ptr busy
    cdef Solver owner
    cdef U32Ptr lists
    cdef U32Ptr killers
    cdef readonly Clock clock
    cdef readonly double deadline
    cdef readonly u64 node_limit
    cdef i32 attacker
    cdef LineCountsPtr root
    cdef i32 best_cell
    cdef Arrangements best_swaps

    cdef Arrangements solve(self, LineCountsPtr counts, i32 side, Arrangements wanted, i32 plies, i32 quiet_moves) noexcept nogil
    cdef Arrangements probe_tt(self, LineCountsPtr counts, i32 side, Arrangements wanted, i32 plies, i32 quiet_moves) noexcept nogil
    cdef inline u64 key_of(self, u64 own, u64 theirs, i32 side, i32 plies) noexcept nogil
    cdef inline SolverEntryPtr entry_of(self, u64 key) noexcept nogil
    cdef inline bint count_node(self) noexcept nogil
    cdef Arrangements try_cells(self, LineCountsPtr counts, i32 side, Arrangements wanted, i32 plies, i32 quiet_moves, i32 tt_cell) noexcept nogil
    cdef i32 list_cells(self, LineCountsPtr counts, i32 side, u64 cells, i32 plies, i32 tt_cell, U32Ptr out) noexcept nogil
    cdef Arrangements try_swaps(self, LineCountsPtr counts, i32 side, Arrangements wanted, Arrangements swaps, i32 plies, i32 quiet_moves) noexcept nogil
