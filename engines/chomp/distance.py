"""How long a solved game lasts, when the winner hurries and the loser delays."""

from cython import bint, cast, cclass, cfunc, exceptval, final, inline, nogil, sizeof
from cython.cimports.plyworks.engines.chomp.solver import Solver
from cython.cimports.plyworks.engines.chomp.types import SIDE, STRIDE
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U64Ptr, bit, i32, mix, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.memory import Memory


@final
@cclass
class Distances(Memory):
    """Works distances out on demand, and keeps those of the losing shapes, which are few.

    A node is a bite looked at. A distance beyond the `horizon` is only known to be beyond it.
    """

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.visits = 0
        self.slots = solver.losing * 3 // 2 + 1
        # number << 11 | is exact << 10 | plies
        self.known: U64Ptr = cast(U64Ptr, self.reserve(self.slots * sizeof(u64)))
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
        won: bint = self.solver.is_won(shape)
        if not number:
            return 0
        for row, length in enumerate(shape):
            self.stack[row] = length
        plies: i32
        with nogil:
            if won:
                plies = self.best_bite(self.stack, number, True, 0, horizon)
            else:
                plies = self.to_loss(self.stack, number, horizon)
        return None if self.stopped else plies

    @cfunc
    @nogil
    @exceptval(check=False)
    def to_loss(self, shape: U8Ptr, number: u64, horizon: i32) -> i32:
        if horizon < 1:
            return 1
        slot: u64 = self.slot_of(number)
        plies: i32 = self.known[slot] & 1023
        if self.known[slot] & 1024 or plies > horizon:
            return plies
        self.visits += 1
        if self.visits > 256 and not self.visits & 15:
            self.stopped |= self.clock.past(self.clock.soft)
        plies = self.best_bite(shape, number, False, 0, horizon)
        if not self.stopped:
            self.known[self.slot_of(number)] = number << 11 | (1024 if plies <= horizon else 0) | plies
        return plies

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def slot_of(self, number: u64) -> u64:
        """Where the shape is kept, or would be."""
        slot: u64 = mix(number) % self.slots
        while self.known[slot] and self.known[slot] >> 11 != number:
            slot = (slot + 1) % self.slots
        return slot

    @cfunc
    @nogil
    @exceptval(check=False)
    def best_bite(self, shape: U8Ptr, number: u64, winning: bint, enough: i32, horizon: i32) -> i32:
        """The distance after the mover's best bite, plus one. A winner settles for `enough` or less."""
        rows: i32 = self.solver.rows
        below: U64Ptr = self.solver.below
        child: U8Ptr = shape + SIDE
        best: i32 = 1023 if winning else 1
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
                after -= below[row * STRIDE + shape[row]] - below[row * STRIDE + column]
                if not after or (winning and self.solver.wins[after >> 6] & bit(after & 63)):
                    continue
                for i in range(rows):
                    child[i] = shape[i] if i < row else min(shape[i], column)
                if winning:
                    best = min(best, 1 + self.to_loss(child, after, horizon - 1))
                else:
                    best = max(best, 1 + self.best_bite(child, after, True, best - 1, horizon - 1))
                if self.stopped or best <= enough or (not winning and best > horizon):
                    return best
        return best
