from plyworks.engines.core.bits cimport U16Ptr, i32
from plyworks.engines.gomoku.rules cimport GomokuRules


cdef i32 win_by_fours(GomokuRules board, U16Ptr cells, i32 effort) noexcept nogil
