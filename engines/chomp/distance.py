"""How long a solved game lasts, when the winner hurries and the loser delays."""

from cython import bint, cast, cclass, cfunc, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.chomp.solver import Solver
from cython.cimports.plyworks.engines.chomp.types import (
    EXACT,
    FILTER_STEP,
    FREE_VISITS,
    NEVER,
    NOT_LOSING,
    SIDE,
    STRIDE,
    VISITS_A_CLOCK_CHECK,
)
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U16Ptr, U64Ptr, bit, i32, i64, u16, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.memory import Memory

from plyworks.engines.chomp.losing import filter_bits


@final
@cclass
class Distances(Memory):
    """Works distances out on demand, and keeps those of the losing shapes, which are few.

    It serves the shapes that were solved when it was made. A node is a bite looked at.
    A distance beyond the `horizon` is only known to be beyond it.
    """

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.visits = 0
        self.solved = solver.solved
        # By place in the list of losing shapes: the plies with the flag EXACT, or else a lower bound.
        self.known: U16Ptr = cast(U16Ptr, self.reserve(solver.losing.count * sizeof(u16)))
        # Most bites leave a won shape, and a clear bit here says so without a search of the list.
        self.mask = filter_bits(solver.size, solver.expected_losses()) - 1
        self.filter: U64Ptr = cast(U64Ptr, self.reserve(self.mask // 8 + 1))
        self.filtered = 0  # the numbers below this are in the filter
        self.prefer_huge_pages()
        self.grow_filter()
        self.stack: U8Ptr = cast(U8Ptr, self.reserve((SIDE * SIDE + 1) * SIDE))
        self.limit(Clock(), 0)

    def limit(self, clock: Clock, nodes: int) -> None:
        """Starts the count of `nodes` again. Work stops at this many, or at the clock's soft limit."""
        self.clock = clock
        self.nodes = 0
        self.max_nodes = nodes
        self.stopped = False

    def plies(self, shape: bytes, horizon: i32) -> int | None:
        """The plies until the poison is gone, or None if a limit comes first."""
        number: u64 = self.solver.number(shape)
        if number >= self.solved:
            raise LookupError("the shape is not solved yet")
        if not number:
            return 0
        for row, length in enumerate(shape):
            self.stack[row] = length
        plies: i32
        with nogil:
            place: i64 = self.place_of(number)
            if place == NOT_LOSING:
                plies = self.best_bite(self.stack, number, True, 0, horizon)
            else:
                plies = self.to_loss(self.stack, number, place, horizon)
        return None if self.stopped else plies

    @cfunc
    @nogil
    @exceptval(check=False)
    def grow_filter(self) -> void:
        """A step at a time, so that a short search of a large table does not wait for all of it."""
        if self.filtered < self.solved:
            end: u64 = min(self.filtered + FILTER_STEP, self.solved)
            bits: U64Ptr = self.filter + (self.filtered & self.mask) // 64
            self.solver.losing.copy_to_bits(bits, self.filtered, end)
            self.filtered = end

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def place_of(self, number: u64) -> i64:
        """As `LosingShapes.find`."""
        if number < self.filtered and not self.filter[(number & self.mask) >> 6] & bit(number & 63):
            return NOT_LOSING
        return self.solver.losing.find(number)

    @cfunc
    @nogil
    @exceptval(check=False)
    def to_loss(self, shape: U8Ptr, number: u64, place: i64, horizon: i32) -> i32:
        """The distance of a losing shape, which has that place in the list."""
        if horizon < 1:
            return 1
        known: U16Ptr = self.known + place
        plies: i32 = known[0] & ~EXACT
        if known[0] & EXACT or plies > horizon:
            return plies
        self.visits += 1
        if self.visits > FREE_VISITS and not self.visits % VISITS_A_CLOCK_CHECK:
            self.grow_filter()
            self.stopped |= self.clock.past(self.clock.soft)
        plies = self.best_bite(shape, number, False, 0, horizon)
        if not self.stopped:
            known[0] = plies | (EXACT if plies <= horizon else 0)
        return plies

    @cfunc
    @nogil
    @exceptval(check=False)
    def best_bite(self, shape: U8Ptr, number: u64, winning: bint, enough: i32, horizon: i32) -> i32:
        """The distance after the mover's best bite, plus one. A winner settles for `enough` or less."""
        rows: i32 = self.solver.rows
        offsets: U64Ptr = self.solver.offsets
        child: U8Ptr = shape + SIDE
        best: i32 = NEVER if winning else 1
        top: i32 = 0
        column: i32
        row: i32
        i: i32
        for column in range(shape[0] - 1, -1, -1):
            while top < rows and shape[top] > column:
                top += 1
            if self.nodes + top > self.max_nodes:
                self.stopped = True
                return best
            self.nodes += top
            after: u64 = number
            for row in range(top - 1, -1, -1):
                after -= offsets[row * STRIDE + shape[row]] - offsets[row * STRIDE + column]
                place: i64 = self.place_of(after) if winning else 0
                if not after or place == NOT_LOSING:
                    continue
                for i in range(rows):
                    child[i] = shape[i] if i < row else min(shape[i], column)
                if winning:
                    best = min(best, 1 + self.to_loss(child, after, place, horizon - 1))
                else:
                    best = max(best, 1 + self.best_bite(child, after, True, best - 1, horizon - 1))
                if self.stopped or best <= enough or (not winning and best > horizon):
                    return best
        return best
