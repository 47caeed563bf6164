from plyworks.engines.core.bits cimport U16Ptr, i32
from plyworks.engines.gomoku.rules cimport Board


cdef i32 win_by_fours(Board board, U16Ptr cells, i32 effort) noexcept nogil
