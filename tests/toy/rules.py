"""Squava on a small board: four in a row wins, and three in a row without four loses."""

from __future__ import annotations

from cython import bint, cclass, cfunc, declare, exceptval, nogil, void
from cython.cimports.plyworks.engines.core.bits import bit, i32, mix, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import DRAWN, LOST, ONGOING, WON, Move, MovePtr


@cfunc
@nogil
@exceptval(check=False)
def has_line(stones: u64, length: i32) -> bint:
    step: i32
    i: i32
    for step in range(1, 10):
        if step == 1 or step >= 7:
            run: u64 = stones
            for i in range(1, length):
                run &= stones >> (i * step)
            if run:
                return True
    return False


@cclass
class Squava(Game):
    """Cell (column, row) is bit 8 * row + column, and a move is its cell's bit number plus 1."""

    rows = declare(i32, visibility="readonly")
    columns = declare(i32, visibility="readonly")
    board = declare(u64)
    mine = declare(u64, visibility="readonly")
    theirs = declare(u64, visibility="readonly")
    setup = declare(tuple)

    def __init__(self, rows: int, columns: int, black: int = 0, white: int = 0, turn: int = 0) -> None:
        super().__init__(rows * columns)
        self.setup = (rows, columns, black, white, turn)
        self.rows, self.columns, self.turn = rows, columns, turn
        self.board = int(("0" * (8 - columns) + "1" * columns) * rows, 2)
        self.mine, self.theirs = (white, black) if turn else (black, white)
        self.rehash()

    def origin(self) -> Squava:
        return Squava(*self.setup)

    @cfunc
    @nogil
    @exceptval(check=False)
    def rehash(self) -> void:
        self.key = mix(mix(self.mine * 2 + self.turn) ^ self.theirs)

    @cfunc
    @nogil
    @exceptval(check=False)
    def legal_moves(self, out: MovePtr) -> i32:
        if self.outcome() != ONGOING:
            return 0
        empty: u64 = self.board & ~(self.mine | self.theirs)
        count: i32 = 0
        cell: i32
        for cell in range(8 * self.rows):
            if (empty >> cell) & 1:
                out[count] = cell + 1
                count += 1
        return count

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        self.mine, self.theirs = self.theirs, self.mine | bit(move - 1)
        self.turn ^= 1
        self.ply += 1
        self.rehash()

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        self.mine, self.theirs = self.theirs ^ bit(move - 1), self.mine
        self.turn ^= 1
        self.ply -= 1
        self.rehash()

    @cfunc
    @nogil
    @exceptval(check=False)
    def outcome(self) -> i32:
        if has_line(self.theirs, 3):
            return LOST if has_line(self.theirs, 4) else WON
        return DRAWN if self.mine | self.theirs == self.board else ONGOING
