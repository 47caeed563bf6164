"""The game as `best` sees it: with the learnt evaluation and the endgame tables."""

from __future__ import annotations

from cython import address, cast, cclass, cfunc, declare, exceptval, final, nogil
from cython.cimports.engines.checkers.evaluation import evaluate, slots_used
from cython.cimports.engines.checkers.rules import Checkers
from cython.cimports.engines.checkers.tables import Tables
from cython.cimports.engines.checkers.terms import WEIGHT_COUNT
from cython.cimports.engines.checkers.types import NOT_IN_TABLE, QUIET_LIMIT, TABLE_DRAW
from cython.cimports.engines.core.bits import I16Ptr, U8Ptr, i32, popcount
from cython.cimports.engines.core.types import MATE, NO_SCORE, Score

from engines.checkers.position import START, Position
from engines.checkers.weights import shipped_weights

LIKELY_WIN = declare(i32, 20000)


def weight_count() -> int:
    return WEIGHT_COUNT


@final
@cclass
class Expert(Checkers):
    tables = declare(Tables)
    weight_bytes = declare(bytes)
    weights = declare(I16Ptr)

    def __init__(
        self, setup: Position = START, weights: bytes | None = None, tables: Tables | None = None
    ) -> None:
        Checkers.__init__(self, setup)
        self.tables = tables or Tables()
        self.weight_bytes = weights or shipped_weights()
        if len(self.weight_bytes) != 2 * WEIGHT_COUNT:
            raise ValueError("the weights are those of another evaluation")
        self.weights = cast(I16Ptr, cast(U8Ptr, self.weight_bytes))

    def origin(self) -> Expert:
        return Expert(self.setup, self.weight_bytes, self.tables)

    def with_tables(self, tables: Tables) -> Expert:
        """A copy that looks endings up in these tables."""
        twin: Expert = cast(Expert, self.copy())
        twin.tables = tables
        return twin

    def static_score(self) -> int:
        """The evaluation of the board alone, before it fades."""
        return evaluate(self.state, self.weights)

    def terms(self) -> tuple[list[int], list[int]]:
        """The numbers of the weights that the evaluation adds, and of those that it takes away."""
        mover = slots_used(address(self.state.mover), 0, self.weights)
        return mover, slots_used(address(self.state.waiter), 1, self.weights)

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        """It fades as the draw by move count comes nearer, so that the better side makes progress."""
        score: Score = evaluate(self.state, self.weights)
        return score - score * min(self.state.quiet, QUIET_LIMIT) // 128

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        """The tables know no draw rule, so a win is proved only if it ends before the move count can."""
        score: Score = Checkers.verdict(self, height)
        if (
            score != NO_SCORE
            or popcount(self.state.mover.own | self.state.mover.foe) > self.tables.most_pieces
        ):
            return score
        plies: i32 = self.tables.probe(address(self.state.mover))
        if plies >= NOT_IN_TABLE:
            return 0 if plies == TABLE_DRAW else NO_SCORE
        score = MATE - plies if self.state.quiet + plies <= QUIET_LIMIT else LIKELY_WIN - plies - height
        return score if plies & 1 else -score
