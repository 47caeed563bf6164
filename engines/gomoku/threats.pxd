from plyworks.engines.core.bits cimport U16Ptr, i32
from plyworks.engines.gomoku.rules cimport GomokuRules


cdef i32 list_cells(GomokuRules board, i32 side, i32 threat, U16Ptr out) noexcept nogil
cdef bint is_defence(GomokuRules board, i32 cell, i32 threat, U16Ptr targets, i32 count) noexcept nogil
cdef i32 list_defences(GomokuRules board, i32 threat, U16Ptr targets, i32 count, U16Ptr out) noexcept nogil
