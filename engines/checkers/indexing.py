"""Numbers the positions of a slice: own men, then the foe's men, own kings and the foe's kings.

Each group is ranked, as a combination, among the squares open to it. No group has more than seven pieces.
"""

from __future__ import annotations

from math import comb

from cython import address, bint, cfunc, declare, exceptval, inline, nogil
from cython.cimports.plyworks.engines.checkers.types import Binomials, BoardPtr, CursorPtr, all_but, far_row
from cython.cimports.plyworks.engines.core.bits import bit, i32, lsb, msb, popcount, u64

from plyworks.engines.checkers.slices import Material

BINOMIALS = declare(Binomials)
for entry in range(33 * 8):
    BINOMIALS[entry] = comb(entry >> 3, entry & 7)


@cfunc
@inline
@nogil
@exceptval(check=False)
def choose(squares: i32, pieces: i32) -> u64:
    return BINOMIALS[squares << 3 | pieces]


@cfunc
@inline
@nogil
@exceptval(check=False)
def append_rank(index: u64, pieces: u64, allowed: u64) -> u64:
    if not pieces:
        return index
    rank: u64 = 0
    count: i32 = 0
    while pieces:
        count += 1
        rank += choose(popcount(allowed & bit(lsb(pieces)) - 1), count)
        pieces &= pieces - 1
    return index * choose(popcount(allowed), count) + rank


@cfunc
@inline
@nogil
@exceptval(check=False)
def unrank(rank: u64, count: i32, allowed: u64) -> u64:
    pieces: u64 = 0
    lower: i32 = popcount(allowed)
    while count:
        lower -= 1
        square: u64 = bit(msb(allowed))
        allowed ^= square
        if choose(lower, count) <= rank:
            rank -= choose(lower, count)
            pieces |= square
            count -= 1
    return pieces


def number_of(material: Material) -> int:
    """What `slice_of` gives for its positions."""
    return material.kings << 9 | material.men << 6 | material.foe_kings << 3 | material.foe_men


def material_of(number: int) -> Material:
    return Material(number >> 9, number >> 6 & 7, number >> 3 & 7, number & 7)


@cfunc
@nogil
@exceptval(check=False)
def slice_of(board: BoardPtr) -> i32:
    own: i32 = popcount(board.own & board.kings) << 3 | popcount(board.own & ~board.kings)
    return own << 6 | popcount(board.foe & board.kings) << 3 | popcount(board.foe & ~board.kings)


@cfunc
@nogil
@exceptval(check=False)
def index_of(board: BoardPtr) -> u64:
    men: u64 = (board.own | board.foe) & ~board.kings
    index: u64 = append_rank(0, board.own & men, all_but(far_row()))
    index = append_rank(index, board.foe & men, all_but(15))
    index = append_rank(index, board.own & board.kings, all_but(men))
    return append_rank(index, board.foe & board.kings, all_but(men | board.own))


@cfunc
@nogil
@exceptval(check=False)
def board_at(slice_number: i32, index: u64, out: BoardPtr) -> bint:
    """The inverse of `index_of`; False for an unused index."""
    kings: i32 = slice_number >> 9
    men: i32 = slice_number >> 6 & 7
    foe_kings: i32 = slice_number >> 3 & 7
    foe_men: i32 = slice_number & 7
    king_ways: u64 = choose(32 - men - foe_men, kings)
    foe_king_ways: u64 = choose(32 - men - foe_men - kings, foe_kings)
    men_rank: u64 = index // (king_ways * foe_king_ways)
    out.own = unrank(men_rank // choose(28, foe_men), men, all_but(far_row()))
    out.foe = unrank(men_rank % choose(28, foe_men), foe_men, all_but(15))
    if out.own & out.foe:
        return False
    all_men: u64 = out.own | out.foe
    out.own |= unrank(index // foe_king_ways % king_ways, kings, all_but(all_men))
    out.foe |= unrank(index % foe_king_ways, foe_kings, all_but(all_men | out.own))
    out.kings = (out.own | out.foe) ^ all_men
    return True


@cfunc
@inline
@nogil
@exceptval(check=False)
def lowest_squares(as_many_as: u64, allowed: u64) -> u64:
    rest: u64 = allowed
    while as_many_as:
        rest &= rest - 1
        as_many_as &= as_many_as - 1
    return allowed ^ rest


@cfunc
@inline
@nogil
@exceptval(check=False)
def next_combination(pieces: u64, allowed: u64) -> u64:
    """That of the next rank, or 0."""
    carried: u64 = (pieces | ~allowed) + (pieces & ~pieces + 1) & allowed
    cleared: u64 = pieces & ~carried
    return carried | lowest_squares(cleared & cleared - 1, allowed) if carried else 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def next_kings(board: BoardPtr) -> bint:
    """Goes on to the next index, unless its men stand elsewhere."""
    men: u64 = (board.own | board.foe) ^ board.kings
    own: u64 = board.own & board.kings
    foe: u64 = next_combination(board.foe & board.kings, all_but(men | own))
    if not foe:
        own = next_combination(own, all_but(men))
        if not own:
            return False
        foe = lowest_squares(board.foe & board.kings, all_but(men | own))
    board.own, board.foe, board.kings = board.own & men | own, board.foe & men | foe, own | foe
    return True


@cfunc
@nogil
@exceptval(check=False)
def seek(cursor: CursorPtr, index: u64) -> bint:
    """As `board_at`, but quicker a little way past the last index."""
    while cursor.is_used and 0 < index - cursor.index <= 12 and next_kings(address(cursor.board)):
        cursor.index += 1
    if cursor.index != index or not cursor.is_used:
        cursor.index, cursor.is_used = index, board_at(cursor.number, index, address(cursor.board))
    return cursor.is_used
