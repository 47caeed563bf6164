from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport i32, u64
from plyworks.engines.core.types cimport Move

cdef void put_piece(PositionPtr p, i32 piece, i32 square) noexcept nogil
cdef void set_rights(PositionPtr p, i32 turn, u64 castling, i32 en_passant) noexcept nogil
cdef void make_move(PositionPtr p, Move move) noexcept nogil
cdef void make_null_move(PositionPtr p) noexcept nogil
cdef u64 plain_key_after(PositionPtr p, Move move) noexcept nogil
