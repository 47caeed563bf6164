"""The tables that give each combination of four shapes its threats, its value and its move order."""

from collections.abc import Sequence
from functools import cache

from cython import bint, cast, cclass, cfunc, declare, exceptval, final, nogil, sizeof, void
from cython.cimports.plyworks.engines.core.bits import I16Ptr, clamp, i16, i32
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.gomoku.lines import shape_in
from cython.cimports.plyworks.engines.gomoku.shapes import Shapes
from cython.cimports.plyworks.engines.gomoku.types import (
    CHAINS,
    CODES,
    FIVE,
    FOUL,
    FOUR,
    IS_FOUL,
    MAKES_FIVE,
    MAKES_FORK,
    MAKES_FOUR,
    MAKES_FOUR_THREE,
    MAKES_THREE,
    MAKES_WIN,
    OPEN_FOUR,
    OPEN_THREE,
    OPEN_TWO,
    PROMISING,
    SHAPES,
    SUSPECT,
    TWO,
    VALUE_BIAS,
    WIDE_TWO,
    Pattern,
    PatternPtr,
)

from plyworks.engines.gomoku import weights
from plyworks.engines.gomoku.variant import Rule

ORDER_BIAS = declare(i32, 32)  # keeps `attack` and `defence` above zero


@cfunc
@nogil
@exceptval(check=False)
def find_threats(pattern: PatternPtr, code: i32, restricted: bint) -> void:
    """Sets `threats` and `notes`. A restricted side is Black in renju."""
    seen: i32 = 0
    fours: i32 = 0
    threes: i32 = 0
    twos: i32 = 0
    live: i32 = 0
    direction: i32
    for direction in range(4):
        shape: i32 = shape_in(code, direction)
        seen |= 1 << shape
        twos += shape >= TWO
        live += shape >= OPEN_TWO
        fours += shape >= FOUR
        threes += OPEN_THREE <= shape < FOUR
    if seen >> FIVE:
        pattern.threats = MAKES_FIVE | PROMISING
    elif restricted and (seen >> FOUL & 1 or fours > 1):
        pattern.threats = SUSPECT
        pattern.notes = IS_FOUL
    elif restricted and threes > 1:  # the threes may be false, so claim no win
        pattern.threats = SUSPECT | PROMISING | (MAKES_FOUR if fours else 0)
    elif fours:
        pattern.threats = MAKES_FOUR | PROMISING | (MAKES_FOUR_THREE if threes else 0)
        pattern.threats |= MAKES_WIN if fours > 1 or seen >> OPEN_FOUR else 0
    elif threes:
        pattern.threats = MAKES_THREE | PROMISING | (MAKES_FORK if threes > 1 else 0)
    elif seen >> WIDE_TWO or twos > 1:
        pattern.threats = PROMISING
    if pattern.threats & MAKES_FOUR and (live > 1 or seen >> OPEN_FOUR):
        pattern.notes = CHAINS


@cfunc
@nogil
@exceptval(check=False)
def sum_pairs(pairs: I16Ptr, code: i32) -> i32:
    total: i32 = 0
    first: i32
    second: i32
    for first in range(4):
        for second in range(first):
            total += pairs[shape_in(code, first) * 16 + shape_in(code, second)]
    return total


@final
@cclass
class Patterns(Memory):
    """All the tables of one rule. `pairs` and `situations` are laid out as in `weights`."""

    def __init__(
        self,
        rule: Rule,
        pairs: Sequence[Sequence[Sequence[int]]] = weights.PAIRS,
        situations: Sequence[Sequence[int]] = weights.SITUATIONS,
    ) -> None:
        self.shapes = Shapes(rule)
        self.pairs: I16Ptr = cast(I16Ptr, self.reserve(4 * 256 * sizeof(i16)))
        self.situations: I16Ptr = cast(I16Ptr, self.reserve(256 * sizeof(i16)))
        kind: i32
        high: i32
        low: i32
        for kind in range(4):
            for high in range(SHAPES):
                for low in range(high + 1):
                    weight: i16 = pairs[kind][high][low]
                    self.pairs[kind * 256 + high * 16 + low] = weight
                    self.pairs[kind * 256 + low * 16 + high] = weight
        for high in range(16):
            for low in range(16):
                self.situations[high * 16 + low] = situations[high][low]
        self.white: PatternPtr = self.table(False)
        self.black: PatternPtr = self.table(True) if rule == Rule.RENJU else self.white

    @cfunc
    def table(self, restricted: bint) -> PatternPtr:
        table: PatternPtr = cast(PatternPtr, self.reserve(CODES * sizeof(Pattern)))
        code: i32
        for code in range(CODES):
            self.describe(table + code, code, restricted)
        return table

    @cfunc
    @nogil
    @exceptval(check=False)
    def describe(self, pattern: PatternPtr, code: i32, restricted: bint) -> void:
        find_threats(pattern, code, restricted)
        pattern.moving = pattern.waiting = VALUE_BIAS
        if not pattern.threats & SUSPECT:
            pattern.moving += sum_pairs(self.pairs, code)
            pattern.waiting += sum_pairs(self.pairs + 256, code)
        pattern.attack = clamp(ORDER_BIAS + (sum_pairs(self.pairs + 512, code) >> 3), 0, 255)
        defence: i32 = 0 if pattern.threats & SUSPECT else sum_pairs(self.pairs + 768, code)
        pattern.defence = clamp(ORDER_BIAS + (defence >> 3), 0, 255)


@cache
def patterns_for(rule: Rule) -> Patterns:
    """Built on first use, in a few milliseconds."""
    return Patterns(rule)
