from plyworks.engines.checkers.types cimport BoardPtr
from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.types cimport Move, MovePtr

cdef void turn_round(BoardPtr board, BoardPtr out) noexcept nogil
cdef void advance(BoardPtr board, Move move, BoardPtr movers_view, BoardPtr next_view) noexcept nogil
cdef i32 list_moves(BoardPtr board, i32 side, MovePtr out) noexcept nogil
cdef i32 count_steps(BoardPtr board) noexcept nogil
