"""A searching style behind the book, the tablebases and the strength limit."""

from collections.abc import Mapping
from dataclasses import replace

from adapters.chess.resources import Resources
from adapters.chess.strength import skill_for
from engines.chess.game import Chess
from engines.core.clock import Clock
from engines.core.errors import RecordError
from engines.core.game import Game
from engines.core.player import MAX_SKILL, Limits, Player, Report, Reporter, Settings
from engines.core.skill import Handicapped
from protocol.option import Value

TABLEBASE_WIN = 20_000


class ChessPlayer(Player):
    def __init__(self, style: Player, resources: Resources, values: Mapping[str, Value]) -> None:
        super().__init__()
        self.style = style
        self.resources = resources
        self.values = values
        self.limited = Handicapped(style)

    def configure(self, settings: Settings) -> None:
        self.limited.configure(settings)
        super().configure(settings)

    def prepare(self) -> None:
        self.style.prepare()

    def new_game(self) -> None:
        super().new_game()
        self.limited.new_game()

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Chess)
        move = self._book_move(game, limits, clock)
        if move is not None:
            report(Report((move,), reason="from the book"))
            return move
        if self.values["UCI_LimitStrength"]:
            skill = min(skill_for(int(self.values["UCI_Elo"])), self.settings.skill)
            self.limited.configure(replace(self.settings, skill=skill))
            return self.limited.choose(game, limits, clock, report)
        self.limited.configure(self.settings)
        return self._search_with_tables(game, limits, clock, report)

    def _book_move(self, game: Chess, limits: Limits, clock: Clock) -> int | None:
        """Analysis, which has no limit or wants several lines, is not answered from the book."""
        is_endless = clock.hard == float("inf") and limits.depth is None and limits.nodes is None
        book = self.resources.book
        if not book or not self.values["OwnBook"] or is_endless or limits.moves or self.settings.multipv > 1:
            return None
        weights = book.weights(game)
        return self.random.choices(list(weights), list(weights.values()))[0] if weights else None

    def _search_with_tables(self, game: Chess, limits: Limits, clock: Clock, report: Reporter) -> int:
        tablebase, ruling = self.resources.tablebase, None
        if tablebase and self.settings.skill == MAX_SKILL and not limits.mate and self.settings.multipv == 1:
            try:
                ruling = tablebase.rule(game, limits.moves or game.moves(), clock)
            except RecordError as error:
                self.resources.tablebase = None
                report(Report((), error=f"{error}; SyzygyPath is now off"))
        if ruling is None:
            return self.style.choose(game, limits, clock, report)

        def report_ruled(found: Report) -> None:
            if found.mate is None or found.mate * ruling.result <= 0:
                found = replace(found, score=ruling.result * TABLEBASE_WIN, mate=None)
            report(replace(found, tbhits=ruling.probes))

        return self.style.choose(game, replace(limits, moves=ruling.moves), clock, report_ruled)
