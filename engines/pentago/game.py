"""The rules with LineCounts on top: what alpha-beta and the solver search."""

from __future__ import annotations

from cython import NULL, bint, cast, cclass, cfunc, declare, exceptval, final, nogil, sizeof, void
from cython.cimports.plyworks.engines.core.bits import U32Ptr, bit, i32, lsb, popcount, u32, u64
from cython.cimports.plyworks.engines.core.types import (
    MATE,
    NO_SCORE,
    ONGOING,
    QUIET,
    CandidatePtr,
    Move,
    Score,
)
from cython.cimports.plyworks.engines.pentago.evaluation import cell_value, evaluate, features
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.line_counts import clear, place, safe_swaps
from cython.cimports.plyworks.engines.pentago.rules import PentagoRules
from cython.cimports.plyworks.engines.pentago.solver import Solver
from cython.cimports.plyworks.engines.pentago.types import (
    CELLS,
    FULL_WIDTH,
    SWAPS,
    Arrangements,
    GeometryPtr,
    LineCounts,
    LineCountsPtr,
    around,
)

G = declare(GeometryPtr, geometry())
FORCING_PLIES = declare(i32, 5)  # how far each node looks for a win by threats alone
ORDER_SCALE = declare(i32, 128)  # from a cell's value to the range of history scores
LATER_SWAP_PERCENT = declare(i32, 75)  # each further swap of a cell keeps this much of its order
ARRANGEMENTS = declare(i32, 24)


@final
@cclass
class Pentago(PentagoRules):
    def __init__(self, white: u64 = 0, black: u64 = 0, turn: i32 = 0) -> None:
        super().__init__(white, black, turn)
        self.threat_solver = Solver()
        self.safe: U32Ptr = cast(U32Ptr, self.reserve(CELLS * sizeof(u32)))
        # The top of a stack with the counts for each number of stones.
        self.counts: LineCountsPtr = cast(LineCountsPtr, self.reserve((CELLS + 1) * sizeof(LineCounts)))
        clear(self.counts)
        for cell in range(CELLS):
            if (white | black) & bit(cell):
                place(self.counts, black & bit(cell) != 0, cell)
                self.counts += 1
        self.update_threatened()

    def root_moves(self) -> list[int]:
        """One move for each board that can follow, without those that lose at once."""
        by_key: dict[int, int] = {}
        for move in self.ranked(QUIET):
            PentagoRules.make(self, move)
            by_key.setdefault(self.key, move)
            PentagoRules.unmake(self, move)
        return list(by_key.values()) or self.moves()

    def features(self) -> list[int]:
        """What the evaluation weighs."""
        return features(self.counts, self.turn)

    def wins(
        self, solver: Solver, attacker: i32, plies: i32 = CELLS, quiet_moves: i32 = FULL_WIDTH
    ) -> bool | None:
        """Whether the solver finds a win for the attacker within so many plies; None if it is stopped."""
        plies = min(plies, self.empty_cells())
        if plies <= 0 or self.outcome() != ONGOING:
            return (
                self.counts.fives[attacker & 1] & ~self.counts.fives[~attacker & 1] & bit(self.arrangement)
                != 0
            )
        solver.attacker = attacker & 1
        solver.root = self.counts
        solver.best_swaps = 0
        quiet_moves = min(max(quiet_moves, 0), FULL_WIDTH)
        reached: Arrangements
        with nogil:
            reached = solver.solve(self.counts, self.turn, bit(self.arrangement), plies, quiet_moves)
        solver.root = NULL
        return None if solver.stopped else (reached != 0) == (solver.attacker == self.turn)

    def solver_move(self, solver: Solver) -> int | None:
        """After `wins`: the move that reached the mover's goal, if finding it took a search."""
        for swap in range(SWAPS):
            if solver.best_swaps & bit(G.after[self.arrangement][swap]):
                return self.move_for(solver.best_cell, swap)
        return None

    @cfunc
    @nogil
    @exceptval(check=False)
    def update_threatened(self) -> void:
        other: i32 = self.turn ^ 1
        self.threatened = (self.counts.win_cells[other] | self.counts.fives[other]) != 0 and not (
            around(G, bit(self.arrangement)) & safe_swaps(self.counts, self.turn, False, self.safe)
        )

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        cell: i32 = self.tile_cell(move)
        PentagoRules.make(self, move)
        if self.counts[1].stones[0] != self.stones[0] or self.counts[1].stones[1] != self.stones[1]:
            place(self.counts, self.turn ^ 1, cell)
        self.counts += 1
        self.update_threatened()

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        PentagoRules.unmake(self, move)
        self.counts -= 1
        self.update_threatened()

    @cfunc
    @nogil
    @exceptval(check=False)
    def make_null(self) -> bint:
        self.unmake_null()
        return True

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake_null(self) -> void:
        self.turn ^= 1
        self.rehash()
        self.update_threatened()

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        return evaluate(self.counts, self.turn)

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        here: Arrangements = bit(self.arrangement)
        own: Arrangements = self.counts.fives[self.turn] & here
        theirs: Arrangements = self.counts.fives[self.turn ^ 1] & here
        if own or theirs or self.stones[0] | self.stones[1] == G.all_cells:
            return 0 if own == theirs else MATE if own else -MATE
        plies: i32 = self.forcing_win()
        return MATE - plies if plies else NO_SCORE

    @cfunc
    @nogil
    @exceptval(check=False)
    def forcing_win(self) -> i32:
        """The plies of the mover's shortest win by threats alone, or 0."""
        side: i32 = self.turn
        here: Arrangements = bit(self.arrangement)
        most: i32 = min(FORCING_PLIES, CELLS - popcount(self.stones[0] | self.stones[1]))
        self.threat_solver.attacker = side
        if not self.counts.searched[side] & here:
            self.counts.searched[side] = around(G, around(G, here)) & ~(
                self.counts.fives[0] | self.counts.fives[1]
            )
            self.counts.forcing[side] = self.threat_solver.solve(
                self.counts, side, self.counts.searched[side], most, 0
            )
        if not self.counts.forcing[side] & here:
            return 0
        plies: i32 = 1
        while plies < most and not self.threat_solver.solve(self.counts, side, here, plies, 0):
            plies += 2
        return min(plies, most)

    @cfunc
    @nogil
    @exceptval(check=False)
    def no_moves_score(self) -> Score:
        return 2 - MATE  # `generate` left out every move, so the opponent wins with its reply

    @cfunc
    @nogil
    @exceptval(check=False)
    def generate(self, kind: i32, out: CandidatePtr) -> i32:
        """Leaves out moves that lose at once. A cell's later swaps are ordered below its first."""
        if kind != QUIET:
            return 0
        side: i32 = self.turn
        cells: u64 = G.all_cells ^ self.stones[0] ^ self.stones[1]
        win_cells: u64 = self.counts.win_cells[0] | self.counts.win_cells[1]
        plain: Arrangements = safe_swaps(self.counts, side, False, self.safe)
        last_cell: bint = not cells & (cells - 1)
        count: i32 = 0
        swap: i32
        while cells:
            cell: i32 = lsb(cells)
            cells &= cells - 1
            swaps: Arrangements = self.safe[cell] if win_cells & bit(cell) else plain
            if last_cell:
                swaps = ~self.counts.fives[side ^ 1]
            swaps |= self.counts.fives[side] | self.counts.completes[side][cell]
            order: i32 = ORDER_SCALE * (cell_value(self.counts, 0, cell) + cell_value(self.counts, 1, cell))
            for swap in range(SWAPS):
                after: i32 = G.after[self.arrangement][swap]
                if swaps & bit(after):
                    out[count].move = self.move_for(cell, swap)
                    out[count].order = order
                    out[count].index = (side * CELLS + cell) * ARRANGEMENTS + after
                    out[count].continuation_index = side * CELLS + cell
                    order = order * LATER_SWAP_PERCENT // 100
                    count += 1
        return count
