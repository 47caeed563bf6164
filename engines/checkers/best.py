"""The style `best`: the shared alpha-beta, with the learnt evaluation and the endgame tables."""

from collections.abc import Callable
from typing import cast

from plyworks.engines.checkers.game import Checkers
from plyworks.engines.checkers.library import add_shipped
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.checkers.tables import EndgameTables
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import MAX_SKILL, Limits, Report, Reporter

CONTINUATION_SIZE = 35 * 16
LOAD_TABLES_AT = 16  # pieces on the board
LOADING_SHARE = 0.1  # of a move's time

# No null move: having to move is often what loses.
PARAMETERS = SearchParameters(
    max_height=200,
    continuation_size=CONTINUATION_SIZE,
    aspiration_window=12,
    forced_captures=1,
    tt_depth=2,
    rfp_depth=8,
    rfp_margin=14,
    probcut_margin=20,
    probcut_quiet=1,
    iir_depth=5,
    singular_depth=6,
    singular_margin=24,
    lmp_base=4,
    futility_base=8,
    futility_margin=8,
    lmr_scale=450,
    lmr_base=300,
)


class Best(AlphaBeta):
    """`tables` gives the endgame tables to use. The shipped ones join them as the board empties."""

    def __init__(
        self, tables: Callable[[], EndgameTables], parameters: SearchParameters = PARAMETERS
    ) -> None:
        super().__init__(parameters)
        self.tables = tables

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        if cast(CheckersRules, game).piece_count() <= LOAD_TABLES_AT:
            add_shipped(self.tables(), lambda: clock.is_past(clock.soft * LOADING_SHARE))

        def report_line(line: Report) -> None:
            while faults := self.tables().dtz.faults:
                report(Report((), error=f"{faults.pop(0)}; the search goes on without that table"))
            report(line)

        return super().choose(game, limits, clock, report_line)

    def searched_game(self, game: Game) -> Game:
        """Below full skill it does without the tables, which never err."""
        return cast(Checkers, game).with_tables(
            self.tables() if self.settings.skill >= MAX_SKILL else EndgameTables()
        )
