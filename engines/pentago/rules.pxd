from plyworks.engines.core.bits cimport i32, u64
from plyworks.engines.core.game cimport Game
from plyworks.engines.core.types cimport Move


cdef class PentagoRules(Game):
    cdef readonly tuple setup
    cdef u64 board[2]
    cdef u64 stones[2]
    cdef i32 arrangement

    cdef i32 tile_cell(self, Move move) noexcept nogil
    cdef Move move_for(self, i32 tile_cell, i32 swap) noexcept nogil
    cdef void rehash(self) noexcept nogil
