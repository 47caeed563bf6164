"""The host's side of GTP. A move of several clicks is one `play` or `genmove` for each."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import perf_counter

from plyworks.engines.core.errors import InputError, MoveError, OptionError, PositionError
from plyworks.engines.core.game import Game
from plyworks.protocol import gogui
from plyworks.protocol.adapter import Point
from plyworks.protocol.board_client import BoardClient
from plyworks.protocol.client import Answer, Go, Info
from plyworks.protocol.greeting import Greeting
from plyworks.protocol.option import Value

COLORS = ("black", "white")
RESPONSE = re.compile(r"([=?])(?: (.*))?")


class GtpClient(BoardClient):
    protocol = "gtp"
    greeting = Greeting("protocol_version", r"= [0-9]+", "= 2")

    def configure(self, options: Mapping[str, Value]) -> None:
        for name in options:
            raise OptionError(f"GTP has no options, so give '{name}' in the engine's command")

    def check(self, limits: Go) -> None:
        if limits.nodes or limits.depth:
            raise OptionError("GTP has no limit on nodes or depth: give it a clock or a move time")
        if limits.movetime is not None and limits.movetime < 1:
            raise OptionError("GTP counts whole seconds: give it a move time of at least 1")

    def new_game(self) -> None:
        self._known: list[str] | None = None  # the commands that have set up the engine's board
        self._time_settings = ""

    def go(self, position: str | None, moves: Sequence[str], limits: Go) -> None:
        self.check(limits)
        self._game, self._made = self._replay(position, moves), list[Point]()
        wanted, known = self._commands(position, self._game), self._known
        if known is None or wanted[: len(known)] != known:
            known, self._time_settings = [], ""
        self._known, self._refusal = wanted, ""
        for command in wanted[len(known) :]:
            accepted, text = self._command(command)
            if not accepted:
                self._known, self._refusal = None, f"it refused '{command}': {text}"
                return
        self._set_time(limits, self._game.turn)
        self.send(f"genmove {COLORS[self._game.turn]}")
        self.started = perf_counter()

    def wait(self, on_info: Callable[[Info], None] | None = None, timeout: float | None = None) -> Answer:
        if self._refusal:
            return Answer(None, Info(), 0.0, self._refusal)
        deadline = None if timeout is None else perf_counter() + timeout
        known, color, move = self._known or [], COLORS[self._game.turn], None
        while move is None:
            accepted, text = self._response(deadline)
            choices, point = self.adapter.next_clicks(self._game, self._made), None
            with suppress(InputError):
                point = gogui.parse_vertex(text)
            if not accepted or point is None or point not in choices:
                self._known = None
                error = f"it answered '{text}'"
                return Answer(None, Info(), self._seconds(), error, accepted and text.lower() == "resign")
            self._made.append(point)
            known.append(_play(color, point))
            if (move := choices[point]) is None:
                self.send(f"genmove {color}")
        return Answer(self.adapter.format_move(move), Info(), self._seconds())

    def stop(self) -> None:
        self.send("# interrupt")

    def close(self, grace: float = 1.0) -> None:
        self.process.send("# interrupt", "quit")
        self.process.end(grace)

    def _introduce(self, lines: list[str]) -> None:
        answers = [self._command(command) for command in ("name", "version")]
        self.name = " ".join(text for accepted, text in answers if accepted and text) or self.name
        size = gogui.padded_size(self.adapter.cells(self.adapter.start()))
        if size > gogui.MAX_SIZE or not self._command(f"boardsize {size}")[0]:
            raise OptionError(f"it cannot play on a board of size {size}")
        self.new_game()

    def _commands(self, position: str | None, game: Game) -> list[str]:
        """What brings any engine to the game's position."""
        start = self.adapter.start() if position is None else self.adapter.parse_position(position)
        commands = [f"boardsize {gogui.padded_size(self.adapter.cells(start))}", "clear_board"]
        if position is not None:
            commands += self._set_up(start)
        for ply, move in enumerate(game.history):
            commands += [_play(COLORS[(start.turn + ply) % 2], point) for point in self.adapter.clicks(move)]
        return commands

    def _set_up(self, game: Game) -> list[str]:
        """Stones one by one, with those of the side to move first."""
        adapter, usual = self.adapter, self.adapter.start()
        if adapter.format_position(usual) == adapter.format_position(game):
            return []
        stones = {
            Point(column, row): cell.owner
            for row, cells in enumerate(reversed(adapter.cells(game)))
            for column, cell in enumerate(cells)
            if cell.owner is not None
        }
        with suppress(MoveError):
            if adapter.cells(adapter.set_up(usual, game.turn, stones)) == adapter.cells(game):
                order = sorted(stones, key=lambda point: stones[point] != game.turn)
                return [_play(COLORS[stones[point]], point) for point in order]
        raise PositionError("GTP cannot set up this position: give moves from the start instead")

    def _set_time(self, limits: Go, side: int) -> None:
        """Times are rounded down. These commands are optional in GTP, so a refusal is ignored."""
        left = None if limits.clocks is None else int(limits.clocks[side])
        if limits.movetime is not None and (left is None or limits.movetime <= left):
            left, stones, settings = int(limits.movetime), 1, f"0 {int(limits.movetime)} 1"
        elif left is None:
            stones, settings = 0, "0 1 0"
        else:
            stones = limits.moves_to_go or 0
            settings = self._time_settings or (f"0 {left} {stones}" if stones else f"{left} 0 0")
        if settings != self._time_settings:
            self._time_settings = settings
            self._command(f"time_settings {settings}")
        if left is not None:
            self._command(f"time_left {COLORS[side]} {left} {stones}")

    def _command(self, line: str) -> tuple[bool, str]:
        self.send(line)
        return self._response(perf_counter() + self.patience)

    def _response(self, deadline: float | None) -> tuple[bool, str]:
        """Whether the command succeeded, and its first line. Engines chatter on stderr in between."""
        while not (found := RESPONSE.fullmatch(self.process.receive(deadline))):
            pass
        return found[1] == "=", found[2] or ""


def _play(color: str, point: Point) -> str:
    return f"play {color} {gogui.format_vertices([point])}"
