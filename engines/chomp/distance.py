"""How long a solved game lasts, when the winner hurries and the loser delays."""

from cython import bint, cast, cclass, cfunc, exceptval, final, nogil, sizeof
from cython.cimports.engines.chomp.solver import Solver
from cython.cimports.engines.chomp.types import SIDE, STRIDE
from cython.cimports.engines.core.bits import U8Ptr, U64Ptr, bit, i32, mix, u64
from cython.cimports.engines.core.clock import Clock
from cython.cimports.engines.core.memory import Memory


@final
@cclass
class Distances(Memory):
    """Works distances out on demand, and keeps those of the losing shapes, which are few."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.visits = 0
        self.slots = solver.losing * 3 // 2 + 1
        self.known: U64Ptr = cast(U64Ptr, self.reserve(self.slots * sizeof(u64)))  # number << 10 | plies
        self.stack: U8Ptr = cast(U8Ptr, self.reserve((SIDE * SIDE + 1) * SIDE))

    def plies(self, shape: bytes, clock: Clock) -> int | None:
        """The plies until the poison is gone, or None if the clock's soft limit comes first."""
        number: u64 = self.solver.number(shape)
        won: bint = self.solver.is_won(shape)
        if not number:
            return 0
        for row, length in enumerate(shape):
            self.stack[row] = length
        self.clock = clock
        self.stopped = False
        plies: i32
        with nogil:
            plies = self.best_bite(self.stack, number, True, 0) if won else self.to_loss(self.stack, number)
        return None if self.stopped else plies

    @cfunc
    @nogil
    @exceptval(check=False)
    def to_loss(self, shape: U8Ptr, number: u64) -> i32:
        slot: u64 = mix(number) % self.slots
        while self.known[slot]:
            if self.known[slot] >> 10 == number:
                return self.known[slot] & 1023
            slot = (slot + 1) % self.slots
        self.visits += 1
        if self.visits > 256 and not self.visits & 15:
            self.stopped |= self.clock.past(self.clock.soft)
        plies: i32 = self.best_bite(shape, number, False, 0)
        if not self.stopped:
            while self.known[slot]:
                slot = (slot + 1) % self.slots
            self.known[slot] = number << 10 | plies
        return plies

    @cfunc
    @nogil
    @exceptval(check=False)
    def best_bite(self, shape: U8Ptr, number: u64, winning: bint, enough: i32) -> i32:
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
            after: u64 = number
            for row in range(top - 1, -1, -1):
                after -= below[row * STRIDE + shape[row]] - below[row * STRIDE + column]
                if not after or (winning and self.solver.wins[after >> 6] & bit(after & 63)):
                    continue
                for i in range(rows):
                    child[i] = shape[i] if i < row else min(shape[i], column)
                if winning:
                    best = min(best, 1 + self.to_loss(child, after))
                else:
                    best = max(best, 1 + self.best_bite(child, after, True, best - 1))
                if self.stopped or best <= enough:
                    return best
        return best
