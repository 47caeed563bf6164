"""A second prover, to check the solver. Of the engine it uses only the list of lines and the swaps.

It moves stones on the board as the rules say, and plays out every reply of Black's. It has no tiles,
arrangements, hash keys or potentials. Only White's moves are pruned, which cannot make a false win.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

from cython import bint, cast, cclass, cfunc, declare, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.core.bits import IntPtr, U64Ptr, bit, i32, i64, lsb, mix, popcount, u64
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.pentago.proof.types import (
    BoardLines,
    ByCell,
    ByMove,
    ByStones,
    BySwap,
    FutureLines,
)

from plyworks.engines.pentago.coordinates import QUADRANT_PAIRS, lines_of_five


def lines_under(orders: Iterable[Sequence[int]]) -> list[int]:
    """The sets of cells that are in line when the quadrants lie in one of these orders."""
    lines = lines_of_five()
    return sorted(
        {sum([bit(order[cell // 9] * 9 + cell % 9) for cell in line]) for order in orders for line in lines}
    )


def first_cells(which: int) -> list[int]:
    """Of one of each swap's two quadrants."""
    return [9 * pair[which] for pair in QUADRANT_PAIRS]


BOARD = declare(u64, bit(36) - 1)
LINES = declare(BoardLines, lines_under([range(4)]))
ONE = declare(BySwap, first_cells(0))
OTHER = declare(BySwap, first_cells(1))
# Only to order moves: the lines that swaps can bring about, and their worth by the stones on them.
FUTURE_LINES = declare(FutureLines, lines_under(permutations(range(4))))
WORTH = declare(ByStones, [1, 3, 9, 27, 54, 0])
FEW_REPLIES = declare(i32, 18)  # a move that leaves Black more than this many costs White one of its budget
COMPLETE = 36  # a budget that prunes nothing
SLOTS = declare(u64, 1 << 18)  # of three words: White's stones, Black's, and a result
WON = declare(u64, 1000)  # the result for a win; any other is one more than the budget that failed


@cfunc
@inline
@nogil
@exceptval(check=False)
def swapped(stones: u64, swap: i32) -> u64:
    difference: u64 = (stones >> ONE[swap] ^ stones >> OTHER[swap]) & 511
    stones ^= difference << ONE[swap] | difference << OTHER[swap]
    return stones


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_five(stones: u64) -> bint:
    found: u64 = 0
    i: i32
    for i in range(32):
        found |= (LINES[i] & ~stones) - 1  # the top bit is set only if no cell is missing
    return found >> 63 != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def wins_with_swap(white: u64, black: u64, swap: i32) -> bint:
    """Whether some stone of White's, and then this swap, wins. The board has an empty cell."""
    white, black = swapped(white, swap), swapped(black, swap)
    found: u64 = 0
    i: i32
    for i in range(32):
        missing: u64 = LINES[i] & ~white
        found |= (missing & (missing - 1 | black)) - 1  # at most one is missing, and it is empty
    return found >> 63 != 0 and not has_five(black)


@cfunc
@nogil
@exceptval(check=False)
def order_cells(own: u64, theirs: u64, own_weight: i32, out: IntPtr) -> void:
    """Lists the empty cells, best first, as `worth * 64 + cell`."""
    worth = declare(ByCell)
    i: i32
    for i in range(36):
        worth[i] = i
    for i in range(240):
        line: u64 = FUTURE_LINES[i]
        if not (line & own and line & theirs):
            gain: i32 = WORTH[popcount(line & (own | theirs))] * (1 if line & theirs else own_weight)
            line &= ~(own | theirs)
            while line:
                worth[lsb(line)] += 64 * gain
                line &= line - 1
    empty: u64 = BOARD ^ own ^ theirs
    for i in range(popcount(empty)):
        place: i32 = i
        while place and out[place - 1] < worth[lsb(empty)]:
            out[place] = out[place - 1]
            place -= 1
        out[place] = worth[lsb(empty)]
        empty &= empty - 1


@final
@cclass
class PlainProver(Memory):
    table = declare(U64Ptr)
    nodes_left = declare(i64)
    last_swap = declare(i32)  # that won at once; it often does again

    def __init__(self) -> None:
        self.table = cast(U64Ptr, self.reserve(3 * SLOTS * sizeof(u64)))
        self.prefer_huge_pages()

    def white_has_won(self, white: u64, black: u64, nodes: i64) -> bool | None:
        """Whether White wins with Black to move; None if this many of Black's moves do not settle it."""
        self.nodes_left = nodes
        budget: i32
        won: bint
        for budget in (*range(8), COMPLETE):
            with nogil:
                won = self.black_loses(white, black, budget)
            if won:
                return True
            if self.nodes_left < 0:
                return None
        return False

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def wins_at_once(self, white: u64, black: u64) -> bint:
        i: i32
        for i in range(self.last_swap, self.last_swap + 6):
            if wins_with_swap(white, black, i % 6):
                self.last_swap = i % 6
                return True
        return False

    @cfunc
    @nogil
    @exceptval(check=False)
    def black_loses(self, white: u64, black: u64, budget: i32) -> bint:
        if has_five(white) or has_five(black) or white | black == BOARD:
            return has_five(white) and not has_five(black)
        whites = declare(ByMove)  # after each reply that does not lose at once
        blacks = declare(ByMove)
        cells = declare(ByCell)
        order_cells(black, white, 2, cells)
        empty: i32 = 36 - popcount(white | black)
        count: i32 = 0
        i: i32
        for i in range(6 * empty):
            self.nodes_left -= 1
            whites[count] = swapped(white, i // empty)
            blacks[count] = swapped(black | bit(cells[i % empty] & 63), i // empty)
            if has_five(blacks[count]):
                return False
            if has_five(whites[count]):
                continue
            count += empty == 1 or not self.wins_at_once(whites[count], blacks[count])
            if count > FEW_REPLIES and not budget:
                return False
        for i in range(count):
            if not self.white_wins(whites[i], blacks[i], budget - (count > FEW_REPLIES)):
                return False
        return True

    @cfunc
    @nogil
    @exceptval(check=False)
    def white_wins(self, white: u64, black: u64, budget: i32) -> bint:
        slot: U64Ptr = self.table + 3 * (mix(mix(white) ^ black) % SLOTS)
        if slot[0] == white and slot[1] == black and slot[2] > cast(u64, budget):
            return slot[2] == WON
        cells = declare(ByCell)
        order_cells(white, black, 3, cells)
        won: bint = False
        i: i32
        for i in range(6 * min(36 - popcount(white | black), 3 + 2 * budget)):
            won = self.black_loses(
                swapped(white | bit(cells[i // 6] & 63), i % 6), swapped(black, i % 6), budget
            )
            if won:
                break
            if self.nodes_left < 0:
                return False
        slot[0], slot[1], slot[2] = white, black, WON if won else budget + 1
        return won
