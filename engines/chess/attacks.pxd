from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport U64Ptr, i32, u64
from plyworks.engines.core.types cimport Move

cdef u64 attackers(PositionPtr p, i32 square, u64 occupied) noexcept nogil
cdef void find_checks(PositionPtr p) noexcept nogil
cdef void find_threats(PositionPtr p) noexcept nogil
cdef u64 en_passant_capturers(PositionPtr p, i32 square) noexcept nogil
cdef i32 value_of(i32 kind) noexcept nogil
cdef bint see_at_least(PositionPtr p, Move move, i32 threshold) noexcept nogil
cdef u64 piece_attacks(i32 kind, i32 square, u64 occupied) noexcept nogil
cdef void find_checking_squares(PositionPtr p, U64Ptr out) noexcept nogil
cdef bint gives_check(PositionPtr p, Move move) noexcept nogil
