"""A searching style behind the book, the tablebases and the strength limit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from plyworks.adapters.chess.resources import Resources
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import MAX_SKILL, Limits, Player, Report, Reporter, Settings
from plyworks.protocol.option import Value

if TYPE_CHECKING:
    from plyworks.adapters.chess.tablebase import Ruling

TABLEBASE_WIN = 20_000


class ChessPlayer(Player):
    def __init__(self, style: Player, resources: Resources, values: Mapping[str, Value]) -> None:
        super().__init__()
        self.style = style
        self.resources = resources
        self.values = values

    def configure(self, settings: Settings) -> None:
        self.style.configure(settings)
        super().configure(settings)

    def prepare(self) -> None:
        self.style.prepare()

    def new_game(self) -> None:
        super().new_game()
        self.style.new_game()

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Chess)
        move = self._book_move(game, limits, clock)
        if move is not None:
            report(Report((move,), reason="The move is from the opening book.", scored=False))
            return move
        return self._search_with_tables(game, limits, clock, report)

    def _book_move(self, game: Chess, limits: Limits, clock: Clock) -> int | None:
        """Analysis, which has no limit or wants several lines, is not answered from the book."""
        is_endless = clock.hard == float("inf") and limits.depth is None and limits.nodes is None
        wants_lines = self.settings.multipv > 1 and self.settings.skill == MAX_SKILL
        book, is_analysis = self.resources.book, limits.mate or limits.moves or wants_lines
        if not book or not self.values["OwnBook"] or is_endless or is_analysis:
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
        return self._search_ruled(game, ruling, limits, clock, report)

    def _search_ruled(
        self, game: Chess, ruling: "Ruling", limits: Limits, clock: Clock, report: Reporter
    ) -> int:
        """Searches the tables' moves. Others may mate sooner or last longer, so a mate brings them in."""
        is_narrowed = len(ruling.moves) < len(limits.moves or game.moves())
        may_widen = is_narrowed and not clock.is_game_clock

        mates: list[Report] = []

        def report_ruled(line: Report) -> None:
            report(ruled(line, ruling, is_narrowed))
            if may_widen and (line.mate or 0) * (ruling.result or 0) > 0:
                mates.append(line)

        narrowed = replace(limits, moves=ruling.moves, is_done=lambda: bool(mates))
        chosen = self.style.choose(game, narrowed, clock, report_ruled)
        if not mates:
            return chosen
        first = mates[-1]
        move, plies = first.pv[0], first.mate or 0

        def report_mate(line: Report) -> None:
            nonlocal move
            if line.mate and (0 < line.mate <= plies or max(line.mate, plies) < 0):
                move = line.pv[0]
                report(replace(line, nodes=first.nodes + line.nodes, tbhits=ruling.probes))

        if first.nodes < limits.most_nodes and not clock.is_past(clock.hard):
            self.style.choose(
                game, replace(limits, nodes=limits.most_nodes - first.nodes), clock, report_mate
            )
        return move


def ruled(line: Report, ruling: "Ruling", is_narrowed: bool) -> Report:
    """The line with the tables' score, unless it proves a mate. A loss is proved only against every move."""
    line, mate = replace(line, tbhits=ruling.probes), line.mate or 0
    is_proof = mate > 0 or (mate < 0 and not is_narrowed)
    if ruling.result is None:
        return line if is_proof or not mate else replace(line, score=-TABLEBASE_WIN, mate=None)
    if is_proof and mate * ruling.result > 0:
        return line
    return replace(line, score=ruling.result * TABLEBASE_WIN, mate=None)
