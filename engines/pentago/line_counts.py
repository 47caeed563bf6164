"""Updates LineCounts stone by stone, and reads threats from them."""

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
    LineCounts,
    LineCountsPtr,
    around,
)

G = declare(GeometryPtr, geometry())


@cfunc
@nogil
@exceptval(check=False)
def clear(counts: LineCountsPtr) -> void:
    """The counts of an empty board."""
    memset(counts, 0, sizeof(LineCounts))
    side: i32
    cell: i32
    word: i32
    for side in range(2):
        for word in range(WORDS):
            for cell in range(CELLS):
                counts.live[side][word] |= G.through[cell][word]
                counts.tally[side][cell] += popcount(G.through[cell][word])
            counts.total[side] += popcount(counts.live[side][word])


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_line(counts: LineCountsPtr, side: i32, line: i32, change: u64) -> void:
    tally: U64Ptr = counts.tally[side]
    i: i32
    for i in range(5):
        tally[G.line_list[line][i]] += change
    counts.total[side] += change


@cfunc
@nogil
@exceptval(check=False)
def place(counts: LineCountsPtr, side: i32, cell: i32) -> void:
    """Writes to `counts[1]` the counts with one more stone."""
    after: LineCountsPtr = counts + 1
    after[0] = counts[0]
    other: i32 = side ^ 1
    own: u64 = counts.stones[side]
    theirs: u64 = counts.stones[other]
    after.stones[side] = own | bit(cell)
    after.fives[side] |= counts.completes[side][cell]
    after.searched[0] = after.searched[1] = 0
    word: i32
    line: i32
    for word in range(WORDS):
        grown: u64 = counts.live[side][word] & G.through[cell][word]
        while grown:
            line = word * 64 + lsb(grown)
            grown &= grown - 1
            held: i32 = popcount(G.line_cells[line] & own)
            count_line(after, side, line, (bit(LANE) - 1) << held * LANE)
            if held == 3:
                last: u64 = G.line_cells[line] & ~after.stones[side]
                after.win_cells[side] |= last
                after.completes[side][lsb(last)] |= G.line_arrangements[line]
        cut: u64 = counts.live[other][word] & G.through[cell][word]
        after.live[other][word] ^= cut
        while cut:
            line = word * 64 + lsb(cut)
            cut &= cut - 1
            count_line(after, other, line, 0 - bit(popcount(G.line_cells[line] & theirs) * LANE))
    after.win_cells[0] &= ~bit(cell)
    after.win_cells[1] &= ~bit(cell)


@cfunc
@nogil
@exceptval(check=False)
def fives_at_once(counts: LineCountsPtr, side: i32) -> Arrangements:
    """The arrangements in which the side can have five with one more stone."""
    fives: Arrangements = counts.fives[side]
    win_cells: u64 = counts.win_cells[side]
    while win_cells:
        fives |= counts.completes[side][lsb(win_cells)]
        win_cells &= win_cells - 1
    return fives


@cfunc
@nogil
@exceptval(check=False)
def safe_swaps(counts: LineCountsPtr, side: i32, must_win: bint, out: U32Ptr) -> Arrangements:
    """The arrangements to swap into that neither end the game nor let the opponent win at once.

    With `must_win`, nor draw by a double five. Returns those for a stone that completes no line, and
    writes those for each of either side's `win_cells` to `out[cell]`.
    """
    other: i32 = side ^ 1
    once: Arrangements = counts.fives[other]
    twice: Arrangements = once  # threats that one stone cannot stop
    win_cells: u64 = counts.win_cells[other]
    while win_cells:
        twice |= once & counts.completes[other][lsb(win_cells)]
        once |= counts.completes[other][lsb(win_cells)]
        win_cells &= win_cells - 1
    win_cells = counts.win_cells[0] | counts.win_cells[1]
    while win_cells:
        cell: i32 = lsb(win_cells)
        win_cells &= win_cells - 1
        fives: Arrangements = counts.fives[side] | counts.completes[side][cell]
        threats: Arrangements = twice | (once & ~counts.completes[other][cell])
        out[cell] = ~(fives | counts.fives[other] | around(G, threats if must_win else threats & ~fives))
    return ~(counts.fives[0] | counts.fives[1] | around(G, once if must_win else once & ~counts.fives[side]))
