"""A game of Gess, with what the styles and the search ask of it."""

from __future__ import annotations

from collections.abc import Iterable

from cython import address, bint, cast, cclass, cfunc, declare, exceptval, nogil, sizeof
from cython.cimports.plyworks.engines.core.accumulator import Accumulator
from cython.cimports.plyworks.engines.core.bits import IntPtr, U64Ptr, clamp, i32, u16
from cython.cimports.plyworks.engines.core.types import (
    DRAWN,
    MATE,
    MAX_EVAL,
    NO_SCORE,
    NOISY,
    ONGOING,
    QUIET,
    CandidatePtr,
    Move,
    Score,
)
from cython.cimports.plyworks.engines.gess.evaluation import measure, score
from cython.cimports.plyworks.engines.gess.inputs import set_inputs
from cython.cimports.plyworks.engines.gess.movegen import list_moves
from cython.cimports.plyworks.engines.gess.rules import GessRules
from cython.cimports.plyworks.engines.gess.tactics import (
    candidates,
    describe,
    keep_parries,
    ring_attacks,
    rings_after,
    rings_hit,
    stone_gain,
)
from cython.cimports.plyworks.engines.gess.terms import FULL_PHASE, TERM_COUNT, Terms
from cython.cimports.plyworks.engines.gess.types import (
    IDLE_LIMIT,
    INPUT_WORDS,
    MAX_MOVES,
    RING_IN_EXCHANGE,
    STONE_VALUE,
    Inputs,
)

from plyworks.engines.core.errors import IllegalMoveError
from plyworks.engines.core.network import shipped_network
from plyworks.engines.core.network_file import Encoding
from plyworks.engines.gess.coordinates import Point
from plyworks.engines.gess.weights import FITTED, Weights

INPUTS = 64 * INPUT_WORDS
BUCKETS = 4
WHITES_PERSPECTIVE = 32


@cclass
class Gess(GessRules):
    def __init__(
        self,
        black: Iterable[Point],
        white: Iterable[Point],
        turn: int = 0,
        rule: str = "mid",
        weights: Weights = FITTED,
    ) -> None:
        super().__init__(black, white, turn, rule)
        self.factors: IntPtr = cast(IntPtr, self.reserve(2 * sizeof(Terms)))
        self.set_weights(weights)
        self.accumulator = Accumulator(shipped_network("gess", INPUTS), WHITES_PERSPECTIVE)

    # For Python callers

    def origin(self) -> Gess:
        return Gess(*self.setup, self.rule, self.weights)

    def set_weights(self, weights: Weights) -> None:
        for i, (full, empty) in zip(range(TERM_COUNT), weights.values(), strict=True):
            self.factors[i], self.factors[TERM_COUNT + i] = full, empty
        self.weights = weights

    def effect(self, move: Move) -> tuple[int, int, int]:
        """The stones that a move takes less those it loses, and the rings left to the mover and the enemy."""
        if not self.is_legal(move):
            raise IllegalMoveError("illegal move")
        enemy: i32 = 1 - self.turn
        return (
            stone_gain(self.board, self.turn, move),
            rings_after(self.board, self.turn, move),
            self.board.ring_count[enemy] - rings_hit(self.board, enemy, move),
        )

    def loses_last_ring(self, move: Move) -> bool:
        return self.effect(move)[1] == 0

    def look_ahead(self, move: Move) -> tuple[bool, bool, int, int]:
        """After a move: whether no reply wins, whether it threatens to, and each side's threatened rings."""
        if not self.is_legal(move):
            raise IllegalMoveError("illegal move")
        self.make(move)
        safe: bint = self.find_wins(self.turn, self.scratch, 1) == 0
        seen = (
            safe,
            self.threatened,
            self.threatened_rings(self.turn == 0),
            self.threatened_rings(self.turn == 1),
        )
        self.unmake(move)
        return seen

    def winning_moves(self) -> list[int]:
        return [self.scratch[i] for i in range(self.find_wins(self.turn, self.scratch, MAX_MOVES))]

    def threatened_rings(self, side: bint) -> int:
        """How many of a side's rings the enemy could break, were it to move, and keep one of its own."""
        count: i32 = 0
        for i in range(self.board.ring_count[side]):
            count += ring_attacks(self.board, 1 - side, self.board.rings[side][i], 1, self.scratch, 1)
        return count

    def root_moves(self) -> list[int]:
        """The wins; else what the search would try; else, in a lost position, any move that keeps a ring."""
        if moves := self.winning_moves() or self.ranked(NOISY) + self.ranked(QUIET):
            return moves
        return [move for move in self.moves() if not self.loses_last_ring(move)] or self.moves()

    def largest_gain(self) -> int:
        """The most stones that one move wins."""
        return max([stone_gain(self.board, self.turn, move) for move in self.ranked(NOISY)], default=0)

    def features(self) -> list[float]:
        """What each weight is multiplied by, for the side to move: a term's two weights side by side."""
        terms = declare(Terms)
        full: float = measure(self.board, self.turn, terms) / float(FULL_PHASE)
        sign: i32 = 1 - 2 * self.turn
        return [sign * terms[i] * share for i in range(TERM_COUNT) for share in (full, 1 - full)]

    def idle_plies(self) -> int:
        return self.board.idle

    def linear_score(self) -> int:
        return score(self.board, self.turn, self.factors)

    def network_inputs(self) -> Encoding:
        inputs = declare(Inputs)
        bucket = set_inputs(self.board, inputs)
        return self.accumulator.encode(inputs, self.turn, bucket)

    # Knowledge for alpha-beta

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        """The linear evaluation, and the network's correction of it."""
        inputs = declare(Inputs)
        bucket: i32 = set_inputs(self.board, inputs)
        correction: Score = self.accumulator.score(inputs, self.ply, self.turn, bucket)
        return clamp(score(self.board, self.turn, self.factors) + correction, -MAX_EVAL, MAX_EVAL)

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        outcome: i32 = self.judge(height)
        if outcome == ONGOING:
            return MATE - 1 if self.find_wins(self.turn, self.scratch, 1) else NO_SCORE
        return 0 if outcome == DRAWN else GessRules.verdict(self, height)

    @cfunc
    @nogil
    @exceptval(check=False)
    def no_moves_score(self) -> Score:
        return 2 - MATE

    @cfunc
    @nogil
    @exceptval(check=False)
    def generate(self, kind: i32, out: CandidatePtr) -> i32:
        wanted: U64Ptr = self.area
        if kind == NOISY:
            wanted = address(self.board.cover[0])
        count: i32 = list_moves(self.board, self.turn, wanted, self.scratch)
        i: i32
        draws: bint = self.board.idle + 1 >= IDLE_LIMIT  # then a threat need not be parried
        for i in range(0 if draws else self.board.threat_count):
            count = keep_parries(self.board, self.turn, self.board.threats[i], self.scratch, count)
        return candidates(self.board, self.turn, kind, self.scratch, count, out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def omitted(self, out: CandidatePtr) -> i32:
        """A move that parries nothing may still draw by repetition."""
        if not (self.repeats and self.threatened):
            return 0
        count: i32 = list_moves(self.board, self.turn, self.area, self.scratch)
        return candidates(self.board, self.turn, QUIET, self.scratch, count, out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def short_key(self, move: Move) -> u16:
        return cast(u16, move >> 10)

    @cfunc
    @nogil
    @exceptval(check=False)
    def find_move(self, short_key: u16, out: CandidatePtr) -> i32:
        move: Move = self.reached(short_key >> 3 & 1023, short_key & 7)
        return describe(self.board, self.turn, move, out) if move else 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def see_ge(self, move: Move, threshold: Score) -> bint:
        """Counts the move's own stones and rings, and expects a capture to cost one stone in reply."""
        gain: i32 = stone_gain(self.board, self.turn, move) + RING_IN_EXCHANGE * rings_hit(
            self.board, 1 - self.turn, move
        )
        return STONE_VALUE * (gain - (gain > 0)) >= threshold
