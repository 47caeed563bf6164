"""The classic styles' view of a board: for each cell, a count of the five-cell windows through it."""

from collections.abc import Sequence

from cython import cast, cclass, cfunc, exceptval, final, nogil, sizeof, void
from cython.cimports.plyworks.engines.core.bits import IntPtr, U8Ptr, U64Ptr, i32, u64
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.gomoku.lines import window_at
from cython.cimports.plyworks.engines.gomoku.rules import GomokuRules
from cython.cimports.plyworks.engines.gomoku.types import BLACK, MAX_CELLS, WHITE

FIELD_BITS = 5  # at most 20 windows pass through a cell


@final
@cclass
class Windows(Memory):
    """A vector is packed into one integer, so that comparing integers compares vectors.

    `vector` names its fields, first the weightiest: "own4", "own2 + opp2", "empty".
    """

    def __init__(self, board: GomokuRules, vector: Sequence[str]) -> None:
        self.board = board
        self.worth: U64Ptr = cast(U64Ptr, self.reserve(64 * sizeof(u64)))  # by own stones * 8 + enemy stones
        self.vectors: U64Ptr = cast(U64Ptr, self.reserve(2 * MAX_CELLS * sizeof(u64)))  # by side and cell
        # By a window's first cell and direction: 1 + Black's stones * 8 + White's; 0 if it leaves the board.
        self.counts: U8Ptr = cast(U8Ptr, self.reserve(4 * MAX_CELLS))
        for rank, field in enumerate(reversed(vector)):
            for term in field.split(" + "):
                stones = 0 if term == "empty" else int(term[3:])
                self.worth[stones * 8 if term.startswith("own") else stones] = 1 << FIELD_BITS * rank
        cell: i32
        direction: i32
        for cell in range(board.area):
            for direction in range(4):
                if window_at(board.grid, cell, direction) >> 18 & 3 != 3:
                    self.counts[4 * cell + direction] = 1
                    self.credit(cell, direction, self.worth[0], self.worth[0])
        for cell in range(board.area):
            if board.stones[cell]:
                self.place(cell, board.stones[cell] - 1, 1)

    def vector(self, move: int) -> int:
        """The packed vector of a move's cell, for the side to move."""
        cell: i32 = self.board.cells_by_move[move] if self.board.has_cell(move) else 0
        return self.vectors[self.board.turn * MAX_CELLS + cell]

    @cfunc
    @nogil
    @exceptval(check=False)
    def credit(self, start: i32, direction: i32, black: u64, white: u64) -> void:
        step: i32 = self.board.grid.steps[direction]
        i: i32
        for i in range(5):
            self.vectors[BLACK * MAX_CELLS + start + i * step] += black
            self.vectors[WHITE * MAX_CELLS + start + i * step] += white

    @cfunc
    @nogil
    @exceptval(check=False)
    def place(self, cell: i32, side: i32, sign: i32) -> void:
        """Counts a stone in, or with a sign of -1 out."""
        direction: i32
        back: i32
        for direction in range(4):
            for back in range(5):
                if window_at(self.board.grid, cell, direction) >> 10 - 2 * back & 3 == 3:
                    break
                start: i32 = cell - back * self.board.grid.steps[direction]
                old: i32 = self.counts[4 * start + direction] - 1
                if old < 0:
                    continue
                new: i32 = old + sign * (8 if side == BLACK else 1)
                self.counts[4 * start + direction] = new + 1
                black: u64 = self.worth[new] - self.worth[old]
                white: u64 = self.worth[new % 8 * 8 + new // 8] - self.worth[old % 8 * 8 + old // 8]
                if black or white:
                    self.credit(start, direction, black, white)

    @cfunc
    @nogil
    @exceptval(check=False)
    def top_cells(self, width: i32, out: IntPtr) -> i32:
        """Lists up to `width` legal cells, best first. `out` needs room for one more."""
        vectors: U64Ptr = self.vectors + self.board.turn * MAX_CELLS
        count: i32 = 0
        bar: u64 = 0
        cell: i32
        for cell in range(self.board.area):
            if vectors[cell] >= bar and self.board.playable(cell):
                rank: i32 = count
                while rank and vectors[out[rank - 1]] < vectors[cell]:
                    out[rank] = out[rank - 1]
                    rank -= 1
                out[rank] = cell
                count = min(count + 1, width)
                bar = vectors[out[count - 1]] + 1 if count == width else 0
        return count
