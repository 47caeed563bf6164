from plyworks.engines.core.bits cimport U8Ptr, U16Ptr, U32Ptr, i32
from plyworks.engines.core.game cimport Game
from plyworks.engines.gomoku.patterns cimport Patterns
from plyworks.engines.gomoku.types cimport GridPtr, TotalsPtr


cdef class GomokuRules(Game):
    cdef readonly i32 width
    cdef readonly i32 height
    cdef readonly object rule
    cdef readonly Patterns patterns
    cdef readonly i32 empties
    cdef tuple setup
    cdef i32 area
    cdef bint renju
    cdef bint caro
    cdef i32 winners
    cdef GridPtr grid
    cdef U8Ptr stones
    cdef U32Ptr codes
    cdef U16Ptr moves_by_cell
    cdef U16Ptr cells_by_move
    cdef i32 span
    cdef i32 layer_size
    cdef TotalsPtr totals

    cdef void lay_out(self)
    cdef void survey(self) noexcept nogil
    cdef void update(self, i32 cell) noexcept nogil
    cdef void summarise(self) noexcept nogil
    cdef bint forbidden(self, i32 cell) noexcept nogil
    cdef bint true_three(self, i32 cell, i32 direction) noexcept nogil
    cdef bint playable(self, i32 cell) noexcept nogil
    cdef bint stuck(self) noexcept nogil
