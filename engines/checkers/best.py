"""The style `best`: the shared alpha-beta, with the learnt evaluation and the endgame tables."""

from collections.abc import Callable
from typing import cast

from plyworks.engines.checkers.game import Expert
from plyworks.engines.checkers.library import add_shipped
from plyworks.engines.checkers.rules import Checkers
from plyworks.engines.checkers.tables import Tables
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import MAX_SKILL, Limits, Reporter
from plyworks.engines.core.tuning import Tuning

FOLLOW_SIZE = 35 * 16
LOAD_TABLES_AT = 16  # pieces on the board
LOADING_SHARE = 0.1  # of a move's time

# No null move: having to move is often what loses.
TUNING = Tuning(
    max_height=200,
    follow_size=FOLLOW_SIZE,
    aspiration=12,
    compulsory_noise=1,
    table_depth=2,
    static_depth=8,
    static_margin=14,
    probcut_margin=20,
    probcut_quiet=1,
    iir_depth=5,
    singular_depth=6,
    singular_margin=24,
    late_moves=4,
    futility_base=8,
    futility_margin=8,
    reduction_scale=450,
    reduction_base=300,
)


class Best(AlphaBeta):
    """`tables` gives the endgame tables to use. The shipped ones join them as the board empties."""

    def __init__(self, tables: Callable[[], Tables], tuning: Tuning = TUNING) -> None:
        super().__init__(tuning)
        self.tables = tables

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        if cast(Checkers, game).piece_count() <= LOAD_TABLES_AT:
            add_shipped(self.tables(), lambda: clock.is_past(clock.soft * LOADING_SHARE))
        return super().choose(game, limits, clock, report)

    def searched_game(self, game: Game) -> Game:
        """Below full skill it does without the tables, which never err."""
        return cast(Expert, game).with_tables(self.tables() if self.settings.skill >= MAX_SKILL else Tables())
