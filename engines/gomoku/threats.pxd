from plyworks.engines.core.bits cimport U16Ptr, i32
from plyworks.engines.gomoku.rules cimport Board


cdef i32 list_cells(Board board, i32 side, i32 threat, U16Ptr out) noexcept nogil
cdef bint is_defence(Board board, i32 cell, i32 threat, U16Ptr targets, i32 count) noexcept nogil
cdef i32 list_defences(Board board, i32 threat, U16Ptr targets, i32 count, U16Ptr out) noexcept nogil
