"""The rules of Pentago Swap. Cells and moves are as in `coordinates`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cython import bint, cast, cclass, cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import U64Ptr, bit, i32, lsb, mix, popcount, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import DRAWN, LOST, ONGOING, WON, Move, MovePtr
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.types import CELLS, SWAPS, GeometryPtr

from plyworks.engines.core.errors import PositionError

G = declare(GeometryPtr, geometry())


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_five(board: u64) -> bint:
    if popcount(board) < 5:
        return False
    found: u64 = 0  # the top bit is set where a line lacks no cell
    line: i32
    for line in range(32):
        found |= (G.board_lines[line] & ~board) - 1
    return found >> 63 != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def swap_quadrants(board: U64Ptr, swap: i32) -> void:
    one: i32 = 9 * G.swapped[swap][0]
    other: i32 = 9 * G.swapped[swap][1]
    side: i32
    for side in range(2):
        difference: u64 = (board[side] >> one ^ board[side] >> other) & 511
        board[side] ^= difference << one | difference << other


@cclass
class PentagoRules(Game):
    """`board` holds each side's stones as the players see them, and `stones` holds them by tile."""

    if TYPE_CHECKING:
        board: U64Ptr
        stones: U64Ptr

    def __init__(self, white: u64 = 0, black: u64 = 0, turn: i32 = 0) -> None:
        if white & black or (white | black) > G.all_cells:
            raise PositionError("stones must be on different cells of the board")
        super().__init__(CELLS * SWAPS)
        self.setup = (white, black, turn)
        self.board[0] = self.stones[0] = white
        self.board[1] = self.stones[1] = black
        self.arrangement = 0
        self.turn = turn & 1
        self.rehash()

    def origin(self) -> PentagoRules:
        return type(self)(*self.setup)

    def state(self) -> tuple[int, int, int]:
        """What sets up the present position."""
        return self.board[0], self.board[1], self.turn

    def empty_cells(self) -> int:
        return CELLS - popcount(self.board[0] | self.board[1])

    @cfunc
    @nogil
    @exceptval(check=False)
    def tile_cell(self, move: Move) -> i32:
        cell: u64 = (move - 1) // SWAPS
        return G.tile_in[self.arrangement][cell // 9] * 9 + cell % 9

    @cfunc
    @nogil
    @exceptval(check=False)
    def move_for(self, tile_cell: i32, swap: i32) -> Move:
        return 1 + (G.quadrant_of[self.arrangement][tile_cell // 9] * 9 + tile_cell % 9) * SWAPS + swap

    @cfunc
    @nogil
    @exceptval(check=False)
    def rehash(self) -> void:
        self.key = mix(mix(self.board[0] * 2 + self.turn) ^ self.board[1])

    @cfunc
    @nogil
    @exceptval(check=False)
    def legal_moves(self, out: MovePtr) -> i32:
        empty: u64 = G.all_cells ^ self.board[0] ^ self.board[1] if self.outcome() == ONGOING else 0
        count: i32 = 0
        swap: i32
        while empty:
            for swap in range(SWAPS):
                out[count + swap] = 1 + lsb(empty) * SWAPS + swap
            count += SWAPS
            empty &= empty - 1
        return count

    @cfunc
    @nogil
    @exceptval(check=False)
    def count_moves(self) -> i32:
        return SWAPS * (CELLS - popcount(self.board[0] | self.board[1])) if self.outcome() == ONGOING else 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def is_legal(self, move: Move) -> bint:
        if move - 1 >= cast(u64, CELLS * SWAPS) or self.outcome() != ONGOING:
            return False
        return not (self.board[0] | self.board[1]) & bit((move - 1) // SWAPS)

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        self.stones[self.turn] ^= bit(PentagoRules.tile_cell(self, move))
        self.board[self.turn] ^= bit((move - 1) // SWAPS)
        swap_quadrants(self.board, (move - 1) % SWAPS)
        self.arrangement = G.after[self.arrangement][(move - 1) % SWAPS]
        self.turn ^= 1
        self.ply += 1
        PentagoRules.rehash(self)

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        self.ply -= 1
        self.turn ^= 1
        self.arrangement = G.after[self.arrangement][(move - 1) % SWAPS]
        swap_quadrants(self.board, (move - 1) % SWAPS)
        self.board[self.turn] ^= bit((move - 1) // SWAPS)
        self.stones[self.turn] ^= bit(PentagoRules.tile_cell(self, move))
        PentagoRules.rehash(self)

    @cfunc
    @nogil
    @exceptval(check=False)
    def outcome(self) -> i32:
        theirs: bint = has_five(self.board[self.turn ^ 1])
        if has_five(self.board[self.turn]):
            return DRAWN if theirs else WON
        if theirs:
            return LOST
        return DRAWN if self.board[0] | self.board[1] == G.all_cells else ONGOING
