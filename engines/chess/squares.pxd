# One-line helpers that must inline in every chess module.
from plyworks.engines.chess.types cimport KING, PositionPtr
from plyworks.engines.chess.tables cimport tables
from plyworks.engines.core.bits cimport i32, lsb, u64
from plyworks.engines.core.types cimport Move


cdef inline i32 origin_of(Move move) noexcept nogil:
    return move & 63


cdef inline i32 target_of(Move move) noexcept nogil:
    return (move >> 6) & 63


cdef inline i32 flag_of(Move move) noexcept nogil:
    return move >> 12


cdef inline u64 rank_mask(i32 rank) noexcept nogil:
    return 0xFFULL << 8 * rank


cdef inline u64 file_mask(i32 file) noexcept nogil:
    return 0x0101010101010101ULL << file


cdef inline u64 ahead(u64 bits, i32 side) noexcept nogil:
    return bits >> 8 if side else bits << 8


cdef inline u64 west(u64 bits) noexcept nogil:
    return (bits & ~file_mask(0)) >> 1


cdef inline u64 east(u64 bits) noexcept nogil:
    return (bits & ~file_mask(7)) << 1


cdef inline i32 king_square(PositionPtr p, i32 side) noexcept nogil:
    return lsb(p.kinds[<int>KING] & p.sides[side])


cdef inline i32 castled_king(i32 king, i32 rook) noexcept nogil:
    return (king & 56) + (6 if rook > king else 2)


cdef inline i32 castled_rook(i32 king, i32 rook) noexcept nogil:
    return (king & 56) + (5 if rook > king else 3)


# Kindergarten bitboards: a multiplication gathers a line's six inner squares into an index.
cdef inline u64 rank_index(u64 line) noexcept nogil:
    return line * file_mask(1) >> 58


cdef inline u64 file_index(u64 a_file) noexcept nogil:
    return a_file * 0x0080402010080400ULL >> 58


cdef inline u64 line_attacks(i32 square, u64 line, u64 occupied) noexcept nogil:
    return line & tables.rank_attacks[square & 7][rank_index(occupied & line)]


cdef inline u64 bishop_attacks(i32 square, u64 occupied) noexcept nogil:
    return line_attacks(square, tables.lines[square][1], occupied) | line_attacks(square, tables.lines[square][2], occupied)


cdef inline u64 rook_attacks(i32 square, u64 occupied) noexcept nogil:
    cdef u64 file_attacks = tables.file_attacks[square >> 3][file_index(occupied >> (square & 7) & file_mask(0))]
    return file_attacks << (square & 7) | line_attacks(square, tables.lines[square][0], occupied)
