from plyworks.engines.core.bits cimport U64Ptr, i32
from plyworks.engines.core.types cimport CandidatePtr, Move, MovePtr
from plyworks.engines.gess.types cimport BoardPtr

cdef bint move_stones(U64Ptr stones, Move move) noexcept nogil
cdef i32 stone_gain(BoardPtr board, i32 side, Move move) noexcept nogil
cdef i32 rings_hit(BoardPtr board, i32 owner, Move move) noexcept nogil
cdef i32 rings_after(BoardPtr board, i32 side, Move move) noexcept nogil
cdef bint keeps_ring(BoardPtr board, i32 side, Move move) noexcept nogil
cdef i32 ring_attacks(BoardPtr board, i32 side, i32 ring, i32 needed, MovePtr out, i32 room) noexcept nogil
cdef i32 keep_parries(BoardPtr board, i32 side, Move threat, MovePtr moves, i32 count) noexcept nogil
cdef i32 describe(BoardPtr board, i32 side, Move move, CandidatePtr out) noexcept nogil
cdef i32 candidates(BoardPtr board, i32 side, i32 kind, MovePtr moves, i32 count, CandidatePtr out) noexcept nogil
