"""Playouts that take a winning move when there is one, and otherwise a random move."""

from cython import bint, cast, cclass, cfunc, declare, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U64Ptr, i32, lsb, mix, u64
from cython.cimports.plyworks.engines.core.mcts import Playout
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.rules import PentagoRules
from cython.cimports.plyworks.engines.pentago.types import CELLS, SWAPS, WORDS, GeometryPtr, LineSets

G = declare(GeometryPtr, geometry())


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_stone(counts: U64Ptr, cell: i32) -> void:
    """`counts` is five sets of lines: those that hold at least one of a side's stones, two, and so on."""
    through = declare(LineSets)
    i: i32
    for i in range(WORDS):
        through[i] = G.through[cell][i]
    for i in range(WORDS, 5 * WORDS):
        through[i] = counts[i - WORDS] & through[i % WORDS]
    for i in range(5 * WORDS):
        counts[i] |= through[i]


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_four(own: U64Ptr, theirs: U64Ptr, lines: U64Ptr) -> bint:
    """Whether one of the lines is complete, or lacks only an empty cell."""
    found: u64 = 0
    word: i32
    for word in range(WORDS):
        found |= own[3 * WORDS + word] & ~theirs[word] & lines[word]
    return found != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_five(own: U64Ptr, arrangement: i32) -> bint:
    found: u64 = 0
    word: i32
    for word in range(WORDS):
        found |= own[4 * WORDS + word] & G.straight[arrangement][word]
    return found != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def can_win(own: U64Ptr, theirs: U64Ptr, arrangement: i32) -> bint:
    if not has_four(own, theirs, G.after_swap[arrangement]):
        return False
    swap: i32
    for swap in range(SWAPS):
        after: i32 = G.after[arrangement][swap]
        if has_four(own, theirs, G.straight[after]) and not has_five(theirs, after):
            return True
    return False


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_stones(counts: U64Ptr, stones: u64) -> void:
    memset(counts, 0, sizeof(LineSets))
    while stones:
        add_stone(counts, lsb(stones))
        stones &= stones - 1


@final
@cclass
class WinAwarePlayout(Playout):
    pentago = declare(PentagoRules)
    empty = declare(U8Ptr)

    def __init__(self, game: PentagoRules, seed: u64) -> None:
        super().__init__(game, seed)
        self.pentago = game
        self.empty = cast(U8Ptr, self.reserve(CELLS))

    @cfunc
    @nogil
    @exceptval(check=False)
    def finish(self) -> i32:
        first = declare(LineSets)
        second = declare(LineSets)
        own: U64Ptr = first
        theirs: U64Ptr = second
        count_stones(own, self.pentago.stones[self.pentago.turn])
        count_stones(theirs, self.pentago.stones[self.pentago.turn ^ 1])
        empty: U8Ptr = self.empty
        cells: u64 = G.all_cells ^ self.pentago.stones[0] ^ self.pentago.stones[1]
        left: u64 = 0
        while cells:
            empty[left] = lsb(cells)
            cells &= cells - 1
            left += 1
        arrangement: i32 = self.pentago.arrangement
        win: i32 = 2  # what the playout is worth if the side now to move wins
        counter: u64 = self.counter
        self.counter += CELLS
        while left:
            if can_win(own, theirs, arrangement):
                return win
            counter += 1
            random: u64 = mix(counter)
            pick: u64 = (random >> 32) * left >> 32
            add_stone(own, empty[pick])
            left -= 1
            empty[pick] = empty[left]
            arrangement = G.after[arrangement][(random & 65535) * SWAPS >> 16]
            if has_five(theirs, arrangement):
                return 1 if has_five(own, arrangement) else 2 - win
            own, theirs = theirs, own
            win = 2 - win
        return 1
