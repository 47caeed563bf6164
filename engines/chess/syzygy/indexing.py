"""A position's index in its subtable: a mixed-radix number, with a digit for each group of pieces.

`swap` is 1 where the position's colours are the reverse of the table's.
"""

from cython import cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.chess.squares import file_mask
from cython.cimports.plyworks.engines.chess.syzygy.types import MAX_PIECES, Numbering, SubtablePtr, TablePtr
from cython.cimports.plyworks.engines.chess.types import KING, PAWN, PositionPtr
from cython.cimports.plyworks.engines.core.bits import bit, i32, lsb, magnitude, msb, popcount, u64

TRIANGLE = (1, 2, 3, 10, 11, 19, 0, 9, 18, 27)  # a1-d1-d4, with the diagonal last
KING_PLACEMENTS = declare(u64, 462)
TRIPLE_PLACEMENTS = declare(u64, 31332)
TRANSPOSE = declare(i32, 64)  # in a symmetry, whose lower bits are XORed with a square first

numbering = declare(Numbering)


@cfunc
@nogil
@exceptval(check=False)
def choose(n: i32, k: i32) -> u64:
    return numbering.choose[k][n]


@cfunc
@nogil
@exceptval(check=False)
def leading_placements(table: TablePtr, leaders: i32, file: i32) -> u64:
    if table.has_pawns:
        return numbering.pawn_totals[leaders][file]
    return KING_PLACEMENTS if leaders == 2 else TRIPLE_PLACEMENTS


@cfunc
@nogil
@exceptval(check=False)
def material_index(p: PositionPtr) -> i32:
    """Below MATERIALS, for up to MAX_PIECES."""
    index: i32 = 0
    place: i32 = MAX_PIECES - popcount(p.sides[0] | p.sides[1])
    piece: i32
    _copy: i32
    for piece in range(2 * KING):
        for _copy in range(popcount(squares_of(p, piece))):
            place += 1
            index += choose(piece + place, place)
    return index


@cfunc
@inline
@nogil
@exceptval(check=False)
def squares_of(p: PositionPtr, piece: i32) -> u64:
    return p.kinds[piece >> 1] & p.sides[piece & 1]


@cfunc
@inline
@nogil
@exceptval(check=False)
def reflect(square: i32, symmetry: i32) -> i32:
    square ^= symmetry & 63
    return square >> 3 | (square & 7) << 3 if symmetry & TRANSPOSE else square


@cfunc
@inline
@nogil
@exceptval(check=False)
def above_diagonal(square: i32) -> i32:
    """Positive above a1-h8, and negative below."""
    return (square >> 3) - (square & 7)


@cfunc
@inline
@nogil
@exceptval(check=False)
def pawn_rank(square: i32) -> i32:
    """From 47 down: a2, h2, a3, h3 ... b2, g2 ... e7. The highest pawn leads."""
    file: i32 = square & 7
    return 47 - 12 * min(file, 7 - file) - 2 * ((square >> 3) - 1) - (file > 3)


@cfunc
@inline
@nogil
@exceptval(check=False)
def pawn_ranks(pawns: u64, symmetry: i32) -> u64:
    ranks: u64 = 0
    while pawns:
        ranks |= bit(pawn_rank(lsb(pawns) ^ symmetry))
        pawns &= pawns - 1
    return ranks


@cfunc
@inline
@nogil
@exceptval(check=False)
def combination(members: u64, taken: u64) -> u64:
    """The set's place among all those of its size that avoid `taken`, in colexicographic order."""
    index: u64 = 0
    count: i32 = 0
    while members:
        count += 1
        index += choose(lsb(members) - popcount(taken & (bit(lsb(members)) - 1)), count)
        members &= members - 1
    return index


@cfunc
@nogil
@exceptval(check=False)
def leading_file(table: TablePtr, p: PositionPtr, swap: i32) -> i32:
    """The leading pawn's distance from the edge; 0 without pawns."""
    file: i32 = 0
    if table.has_pawns:
        while not squares_of(p, table.subtables[0][0].pieces[0] ^ swap) & (
            file_mask(file) | file_mask(7 - file)
        ):
            file += 1
    return file


@cfunc
@nogil
@exceptval(check=False)
def pawnless_symmetry(subtable: SubtablePtr, p: PositionPtr, swap: i32) -> i32:
    """Brings the first leader into the triangle, and the first that is off the diagonal below it."""
    first: i32 = lsb(squares_of(p, subtable.pieces[0] ^ swap))
    symmetry: i32 = (7 if first & 4 else 0) | (56 if first & 32 else 0)
    i: i32
    for i in range(subtable.leaders):
        height: i32 = above_diagonal(lsb(squares_of(p, subtable.pieces[i] ^ swap)) ^ symmetry)
        if height:
            return symmetry | (TRANSPOSE if height > 0 else 0)
    return symmetry


@cfunc
@nogil
@exceptval(check=False)
def leading_digit(table: TablePtr, subtable: SubtablePtr, p: PositionPtr, swap: i32, symmetry: i32) -> u64:
    leaders: u64 = squares_of(p, subtable.pieces[0] ^ swap)
    if table.has_pawns:
        ranks: u64 = pawn_ranks(leaders, symmetry)
        return numbering.pawn_starts[subtable.leaders][msb(ranks)] + combination(ranks ^ bit(msb(ranks)), 0)
    first: i32 = reflect(lsb(leaders), symmetry)
    second: i32 = reflect(lsb(squares_of(p, subtable.pieces[1] ^ swap)), symmetry)
    if subtable.leaders == 2:
        return numbering.kings[first][second]
    return numbering.triples[first][second][reflect(lsb(squares_of(p, subtable.pieces[2] ^ swap)), symmetry)]


@cfunc
@nogil
@exceptval(check=False)
def position_index(table: TablePtr, subtable: SubtablePtr, p: PositionPtr, swap: i32) -> u64:
    symmetry: i32 = 56 * swap
    if not table.has_pawns:
        symmetry = pawnless_symmetry(subtable, p, swap)
    elif not msb(pawn_ranks(squares_of(p, subtable.pieces[0] ^ swap), symmetry)) & 1:
        symmetry |= 7  # the leading pawn is on the king's side
    index: u64 = subtable.factors[0] * leading_digit(table, subtable, p, swap, symmetry)
    taken: u64 = 0
    i: i32 = 0
    while i < table.piece_count:
        pieces: u64 = squares_of(p, subtable.pieces[i] ^ swap)
        group: u64 = 0
        while pieces:
            group |= bit(reflect(lsb(pieces), symmetry))
            pieces &= pieces - 1
        if i >= subtable.leaders:
            back_rank: u64 = 0xFF if subtable.pieces[i] >> 1 == PAWN else 0
            index += subtable.factors[i] * combination(group, taken | back_rank)
        taken |= group
        i += popcount(group)
    return index


@cfunc
def number_kings() -> void:
    """Placements with both kings on the diagonal come last."""
    count: i32 = 0
    on_diagonal: i32
    first: i32
    second: i32
    for on_diagonal in range(2):
        for first in TRIANGLE:
            for second in range(64):
                gap: i32 = max(magnitude(first // 8 - second // 8), magnitude(first % 8 - second % 8))
                height: i32 = above_diagonal(first) or above_diagonal(second)
                if gap > 1 and (height == 0 if on_diagonal else height < 0):
                    numbering.kings[first][second] = count
                    count += 1


@cfunc
def number_triples(first: i32, on_diagonal: i32, count: i32) -> i32:
    """Numbers, from `count` on, the placements that start with so many pieces on the diagonal."""
    second: i32
    third: i32
    for second in range(64):
        for third in range(64):
            run: i32 = (
                0
                if above_diagonal(first)
                else 1
                if above_diagonal(second)
                else 2 + (not above_diagonal(third))
            )
            height: i32 = above_diagonal(first) or above_diagonal(second) or above_diagonal(third)
            if run == on_diagonal and height <= 0 and first != second and first != third and second != third:
                numbering.triples[first][second][third] = count
                count += 1
    return count


@cfunc
def number_pawns(leaders: i32) -> void:
    file: i32
    rank: i32
    for file in range(4):
        total: u64 = 0
        for rank in range(1, 7):
            numbering.pawn_starts[leaders][pawn_rank(8 * rank + file)] = total
            total += choose(pawn_rank(8 * rank + file), leaders - 1)
        numbering.pawn_totals[leaders][file] = total


def fill_numbering() -> None:
    """Must run once before any other function here."""
    n: i32
    k: i32
    for n in range(65):
        numbering.choose[0][n] = 1
        for k in range(1, min(n + 1, MAX_PIECES)):
            numbering.choose[k][n] = choose(n - 1, k - 1) + choose(n - 1, k)
    number_kings()
    count: i32 = 0
    for n in range(4):
        for first in TRIANGLE:
            count = number_triples(first, n, count)
    for n in range(1, MAX_PIECES):
        number_pawns(n)
