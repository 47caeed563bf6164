"""The rules of Chomp. Moves and shapes are as in `shapes`."""

from __future__ import annotations

from itertools import pairwise

from cython import bint, cast, cclass, cfunc, exceptval, final, nogil, void
from cython.cimports.plyworks.engines.chomp.types import SIDE
from cython.cimports.plyworks.engines.core.bits import U8Ptr, i32, mix, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import ONGOING, WON, Move, MovePtr

from plyworks.engines.core.errors import PositionError


def check_shape(shape: bytes) -> None:
    if not 0 < len(shape) <= SIDE or max(shape) > SIDE:
        raise PositionError(f"a board has 1 to {SIDE} rows of up to {SIDE} squares")
    for row, (lower, upper) in enumerate(pairwise(shape), 1):
        if upper > lower:
            raise PositionError(f"row {row + 1} is longer than row {row} below it")


@final
@cclass
class Chomp(Game):
    def __init__(self, shape: bytes, turn: i32 = 0) -> None:
        check_shape(shape)
        super().__init__(SIDE * SIDE)
        self.first_shape = shape
        self.first_turn = self.turn = turn & 1
        self.rows = len(shape)
        # The top of a stack of shapes, one for each ply.
        self.lengths: U8Ptr = cast(U8Ptr, self.reserve((sum(shape) + 1) * self.rows))
        for row, length in enumerate(shape):
            self.lengths[row] = length
        self.rehash()

    def origin(self) -> Chomp:
        return Chomp(self.first_shape, self.first_turn)

    def shape(self) -> bytes:
        return bytes([self.lengths[row] for row in range(self.rows)])

    @cfunc
    @nogil
    @exceptval(check=False)
    def rehash(self) -> void:
        outline: u64 = 0  # the edge of the shape, a bit for each step
        row: i32
        for row in range(self.rows):
            outline |= cast(u64, self.lengths[row] > 0) << (self.lengths[row] + SIDE - row)
        self.key = mix(outline * 2 + self.turn)

    @cfunc
    @nogil
    @exceptval(check=False)
    def legal_moves(self, out: MovePtr) -> i32:
        count: i32 = 0
        row: i32
        column: i32
        for row in range(self.rows):
            for column in range(self.lengths[row]):
                out[count] = 1 + row * SIDE + column
                count += 1
        return count

    @cfunc
    @nogil
    @exceptval(check=False)
    def is_legal(self, move: Move) -> bint:
        row: u64 = (move - 1) // SIDE
        return row < cast(u64, self.rows) and (move - 1) % SIDE < self.lengths[row]

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        first_row: i32 = (move - 1) // SIDE
        column: i32 = (move - 1) % SIDE
        before: U8Ptr = self.lengths
        self.lengths += self.rows
        row: i32
        for row in range(self.rows):
            self.lengths[row] = before[row] if row < first_row else min(before[row], column)
        self.ply += 1
        self.turn ^= 1
        self.rehash()

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        self.lengths += -self.rows
        self.ply -= 1
        self.turn ^= 1
        self.rehash()

    @cfunc
    @nogil
    @exceptval(check=False)
    def outcome(self) -> i32:
        return ONGOING if self.lengths[0] else WON
