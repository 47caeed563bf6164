"""Ranks the root's moves by the tables, as the bounds that the search keeps their scores in."""

from collections.abc import Sequence

from cython.cimports.plyworks.engines.chess.syzygy.types import BLESSED_LOSS, CURSED_WIN, DRAW, LOSS, WIN
from cython.cimports.plyworks.engines.chess.types import FIFTY_MOVES
from cython.cimports.plyworks.engines.core.types import LIKELY_WIN

from plyworks.engines.chess.rules import ChessRules
from plyworks.engines.chess.syzygy.prober import Prober
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.result import Result

# A move's rank is DRAW or one of these, and negative for a loss. The fifty-move rule draws a CURSED_WIN.
DOUBTFUL_WIN = 2  # the rule may draw it: DTZ is missing, or may be one decisive ply short
QUICKEST_WIN = 200  # less the plies to a zeroing move
DRAW_RANGE = 1000  # of scores by which the search chooses among draws
GRACE = 0.1  # seconds of probing that no clock cuts short


class Ranking:
    """`bounds` is empty if the tables lack a position, or if they are too slow for the clock."""

    def __init__(self, prober: Prober, game: ChessRules, moves: Sequence[int], clock: Clock) -> None:
        """Raises RecordError if the tables contradict themselves."""
        self.prober = prober
        self.game = game
        self.has_distances = True
        game.note_repeats()
        self.ranks = self._rank_all(moves, clock)
        margin = DRAW_RANGE if max(self.ranks.values(), default=None) == DRAW else 0
        self.bounds = {move: _bounds(rank, margin) for move, rank in self.ranks.items()}

    def is_complete(self) -> bool:
        """Whether the search has nothing more to learn from the tables."""
        return bool(self.ranks) and self.has_distances

    def is_draw(self, move: int) -> bool:
        return abs(self.ranks.get(move, DOUBTFUL_WIN)) <= CURSED_WIN

    def shown_score(self, move: int, score: int) -> int:
        """The tables' result, or the search's score where that is open."""
        rank = self.ranks.get(move, DOUBTFUL_WIN)
        if abs(rank) == DOUBTFUL_WIN:
            return score
        return 0 if abs(rank) <= CURSED_WIN else LIKELY_WIN if rank > 0 else -LIKELY_WIN

    def _rank_all(self, moves: Sequence[int], clock: Clock) -> dict[int, int]:
        expected, best, ranks = self.prober.wdl(self.game), LOSS, {}
        if expected is None:
            return {}
        for move in self.game.moves():
            self.game.play(move)
            wdl = self.prober.wdl(self.game)
            rank = self._rank_last_move(wdl)
            self.game.undo()
            if rank is None or (clock.elapsed() > GRACE and clock.is_past(clock.hard / 2)):
                return {}
            ranks[move], best = rank, max(best, rank if wdl is None else -wdl)
        if (best > 0, best < 0) != (expected > 0, expected < 0):
            raise RecordError("a Syzygy table is damaged: the position's result is not that of its best move")
        return {move: ranks[move] for move in moves}

    def _rank_last_move(self, wdl: int | None) -> int | None:
        """`wdl` is for the opponent, who is now to move."""
        result = self.game.result()
        if result is not Result.NONE:
            return DRAW if result is Result.DRAW else QUICKEST_WIN
        if wdl is None:
            return None
        if BLESSED_LOSS <= wdl <= CURSED_WIN:
            return -wdl
        if wdl == LOSS and self.game.repeats and self._has_drawing_move():
            return DRAW
        elapsed = FIFTY_MOVES - self.game.countdown
        dtz = self.prober.dtz(self.game) if elapsed or wdl == WIN else 0  # no win is quicker than zeroing
        self.has_distances = self.has_distances and dtz is not None
        rank = _rank_of_win(None if dtz is None else abs(dtz), elapsed)
        return rank if wdl == LOSS else -rank

    def _has_drawing_move(self) -> bool:
        """Tables know nothing of repetitions."""
        for move in self.game.moves():
            self.game.play(move)
            result = self.game.result()
            self.game.undo()
            if result is Result.DRAW:
                return True
        return False


def _rank_of_win(plies: int | None, elapsed: int) -> int:
    """`elapsed` is the half-move clock. At 0, WDL is exact."""
    if not elapsed:
        return QUICKEST_WIN - (plies or 0)
    if plies is None or plies + elapsed == FIFTY_MOVES:
        return DOUBTFUL_WIN
    return QUICKEST_WIN - plies if plies + elapsed < FIFTY_MOVES else CURSED_WIN


def _bounds(rank: int, margin: int) -> tuple[int, int]:
    """A better rank has a higher range. A sure win is above any that the search finds without a proof."""
    if rank < DRAW:
        low, high = _bounds(-rank, margin)
        return -high, -low
    if rank == DRAW:
        return -margin, margin
    if rank == DOUBTFUL_WIN:
        return margin + rank, LIKELY_WIN
    score = margin + rank if rank == CURSED_WIN else LIKELY_WIN + rank
    return score, score
