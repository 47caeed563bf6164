"""Keeps a Sight current, and reads threats from it."""

from cython import bint, cfunc, declare, exceptval, inline, nogil, sizeof, void
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import U32Ptr, U64Ptr, bit, i32, lsb, popcount, u64
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.types import (
    CELLS,
    LANE,
    WORDS,
    Arrangements,
    GeometryPtr,
    Sight,
    SightPtr,
    around,
)

G = declare(GeometryPtr, geometry())


@cfunc
@nogil
@exceptval(check=False)
def clear(sight: SightPtr) -> void:
    """The sight of an empty board."""
    memset(sight, 0, sizeof(Sight))
    side: i32
    cell: i32
    word: i32
    for side in range(2):
        for word in range(WORDS):
            for cell in range(CELLS):
                sight.live[side][word] |= G.through[cell][word]
                sight.tally[side][cell] += popcount(G.through[cell][word])
            sight.total[side] += popcount(sight.live[side][word])


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_line(sight: SightPtr, side: i32, line: i32, change: u64) -> void:
    tally: U64Ptr = sight.tally[side]
    i: i32
    for i in range(5):
        tally[G.line_list[line][i]] += change
    sight.total[side] += change


@cfunc
@nogil
@exceptval(check=False)
def place(sight: SightPtr, side: i32, cell: i32) -> void:
    """Writes to `sight[1]` the sight with one more stone."""
    after: SightPtr = sight + 1
    after[0] = sight[0]
    other: i32 = side ^ 1
    own: u64 = sight.stones[side]
    theirs: u64 = sight.stones[other]
    after.stones[side] = own | bit(cell)
    after.fives[side] |= sight.completes[side][cell]
    after.asked[0] = after.asked[1] = 0
    word: i32
    line: i32
    for word in range(WORDS):
        grown: u64 = sight.live[side][word] & G.through[cell][word]
        while grown:
            line = word * 64 + lsb(grown)
            grown &= grown - 1
            held: i32 = popcount(G.line_cells[line] & own)
            count_line(after, side, line, (bit(LANE) - 1) << held * LANE)
            if held == 3:
                last: u64 = G.line_cells[line] & ~after.stones[side]
                after.hot[side] |= last
                after.completes[side][lsb(last)] |= G.line_arrangements[line]
        cut: u64 = sight.live[other][word] & G.through[cell][word]
        after.live[other][word] ^= cut
        while cut:
            line = word * 64 + lsb(cut)
            cut &= cut - 1
            count_line(after, other, line, 0 - bit(popcount(G.line_cells[line] & theirs) * LANE))
    after.hot[0] &= ~bit(cell)
    after.hot[1] &= ~bit(cell)


@cfunc
@nogil
@exceptval(check=False)
def fives_at_once(sight: SightPtr, side: i32) -> Arrangements:
    """The arrangements in which the side can have five with one more stone."""
    fives: Arrangements = sight.fives[side]
    hot: u64 = sight.hot[side]
    while hot:
        fives |= sight.completes[side][lsb(hot)]
        hot &= hot - 1
    return fives


@cfunc
@nogil
@exceptval(check=False)
def safe_swaps(sight: SightPtr, side: i32, must_win: bint, out: U32Ptr) -> Arrangements:
    """The arrangements to swap into that neither end the game nor let the opponent win at once.

    With `must_win`, nor draw by a double five. Returns those for a stone on any plain cell, and writes
    those for each cell that is hot for either side to `out[cell]`.
    """
    other: i32 = side ^ 1
    once: Arrangements = sight.fives[other]
    twice: Arrangements = once  # threats that one stone cannot stop
    hot: u64 = sight.hot[other]
    while hot:
        twice |= once & sight.completes[other][lsb(hot)]
        once |= sight.completes[other][lsb(hot)]
        hot &= hot - 1
    hot = sight.hot[0] | sight.hot[1]
    while hot:
        cell: i32 = lsb(hot)
        hot &= hot - 1
        fives: Arrangements = sight.fives[side] | sight.completes[side][cell]
        threats: Arrangements = twice | (once & ~sight.completes[other][cell])
        out[cell] = ~(fives | sight.fives[other] | around(G, threats if must_win else threats & ~fives))
    return ~(sight.fives[0] | sight.fives[1] | around(G, once if must_win else once & ~sight.fives[side]))
