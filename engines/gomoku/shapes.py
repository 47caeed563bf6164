"""The table that gives a cell's shape along a line, from the cells on either side of it."""

from cython import bint, cast, cclass, cfunc, exceptval, final, nogil
from cython.cimports.plyworks.engines.core.bits import U8Ptr, i32, lsb, popcount
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.gomoku.types import (
    BLACK,
    DEAD,
    FIVE,
    FOUL,
    FOUR,
    FREE_THREE,
    FREE_TWO,
    ONE,
    OPEN_FOUR,
    OPEN_ONE,
    OPEN_THREE,
    OPEN_TWO,
    THREE,
    TWO,
    WALL,
    WHITE,
    WIDE_THREE,
    WIDE_TWO,
)

from plyworks.engines.gomoku.variant import Rule

EXACT_SIDES = {Rule.STANDARD: 0b11, Rule.CARO: 0b11, Rule.RENJU: 0b01}  # who needs exactly five, as bits


def half_lines(reach: int, walls_high: bool) -> list[int]:
    """Every way to fill one side of a cell, in falling order. Walls stand only at the far end."""
    halves, stones = [], [0]
    for length in range(reach + 1):
        walls = (1 << 2 * (reach - length)) - 1
        if walls_high:
            halves += [walls << 2 * length | row for row in stones]
        else:
            halves += [row << 2 * (reach - length) | walls for row in stones]
        stones = [row << 2 | cell for row in stones for cell in range(WALL)]
    return sorted(halves, reverse=True)


@final
@cclass
class Shapes(Memory):
    """`table[line_key(...)]` has Black's shape in its low four bits and White's in its high four."""

    def __init__(self, rule: Rule) -> None:
        self.reach: i32 = 4 if rule == Rule.FREESTYLE else 5  # the other rules look past the ends of a five
        self.exact: i32 = EXACT_SIDES.get(rule, 0)
        self.caro = rule in (Rule.CARO, Rule.CARO_OVERLINE)
        self.renju = rule == Rule.RENJU
        self.table: U8Ptr = cast(U8Ptr, self.reserve(1 << 4 * self.reach))
        high: i32
        low: i32
        lows = half_lines(self.reach, False)
        # A shape follows from those with one more stone, whose keys are larger.
        for high in half_lines(self.reach, True):
            for low in lows:
                key: i32 = high << 2 * self.reach | low
                self.table[key] = self.classify(key, BLACK) | self.classify(key, WHITE) << 4

    @cfunc
    @nogil
    @exceptval(check=False)
    def shape(self, key: i32, side: i32) -> i32:
        return self.table[key] >> 4 * side & 15

    @cfunc
    @nogil
    @exceptval(check=False)
    def classify(self, key: i32, side: i32) -> i32:
        best: i32 = self.finished_row(key, side)
        if best >= 0:
            return best
        fives: i32 = 0
        open_fours: i32 = 0
        fours: i32 = 0
        open_threes: i32 = 0
        empties: i32 = ~(key | key >> 1) & (0x15554 if self.reach == 5 else 0x5555)
        while empties:
            stone: i32 = empties & -empties
            empties ^= stone
            after: i32 = self.shape(key | stone << side, side)
            best = max(best, after)
            fives |= stone if after == FIVE else 0
            open_fours += after == OPEN_FOUR
            fours += after == FOUR
            open_threes += OPEN_THREE <= after <= FREE_THREE
        if fives:
            return self.four(key, side, fives)
        if open_fours:
            return OPEN_THREE if open_fours == 1 else FREE_THREE
        if fours:
            return THREE if fours <= 2 else WIDE_THREE
        if open_threes:
            return OPEN_TWO if open_threes <= 2 else WIDE_TWO if open_threes == 3 else FREE_TWO
        return TWO if best >= THREE else OPEN_ONE if best >= OPEN_TWO else ONE if best == TWO else DEAD

    @cfunc
    @nogil
    @exceptval(check=False)
    def finished_row(self, key: i32, side: i32) -> i32:
        """The shape if the stone makes a row of five or more, else -1."""
        low: i32 = self.reach - 1
        high: i32 = self.reach
        while low >= 0 and key >> 2 * low & 3 == side + 1:
            low -= 1
        while high < 2 * self.reach and key >> 2 * high & 3 == side + 1:
            high += 1
        if high - low < 5:
            return -1
        if high - low > 5:
            return FIVE if not self.exact >> side & 1 else FOUL if self.renju else DEAD
        closed: bint = self.caro and key >> 2 * low & 3 == 2 - side and key >> 2 * high & 3 == 2 - side
        return DEAD if closed else FIVE

    @cfunc
    @nogil
    @exceptval(check=False)
    def four(self, key: i32, side: i32, fives: i32) -> i32:
        """The shape of a stone after which each cell of `fives` makes five."""
        if popcount(fives) == 1:
            return FOUR
        if self.renju and side == BLACK:
            return OPEN_FOUR if fives >> lsb(fives) == 0x101 else FOUL
        cell: i32
        for cell in range(2 * self.reach if self.caro else 0):  # a block may close the other five
            if key >> 2 * cell & 3 == 0 and self.shape(key | (2 - side) << 2 * cell, side) < FOUR:
                return FOUR
        return OPEN_FOUR
