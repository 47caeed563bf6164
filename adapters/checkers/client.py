"""The host's side of the Hub protocol, as pydraughts speaks it for English draughts."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import perf_counter
from typing import cast

from plyworks.adapters.checkers import hub_notation, notation
from plyworks.adapters.checkers.hub import BEST_GUESS, WIN
from plyworks.adapters.checkers.hub_notation import format_line, parse_arguments
from plyworks.engines.checkers.game import Checkers
from plyworks.engines.checkers.position import SQUARES, START, Position
from plyworks.engines.core.errors import InputError, MoveError, OptionError
from plyworks.protocol.board_client import BoardClient
from plyworks.protocol.client import Answer, Go, Info
from plyworks.protocol.greeting import Greeting
from plyworks.protocol.option import Value


class HubClient(BoardClient):
    protocol = "hub"
    greeting = Greeting("hub", "wait", "wait")
    _is_ready = False  # `init` has been answered

    def configure(self, options: Mapping[str, Value]) -> None:
        for name, value in options.items():
            text = str(value).lower() if isinstance(value, bool) else value
            declared = self._declared(name, name.replace(" ", "-"))
            self.send(format_line("set-param", {"name": declared, "value": text}))
        lines = self._ask("ping", "pong") if self._is_ready else self._ask("init", "ready")
        self._is_ready = True
        for word, fields in map(_parse, lines):
            if word == "error":
                raise OptionError(fields.get("message", "it refused an option"))

    def new_game(self) -> None:
        self.send("new-game")
        self._ask("ping", "pong")

    def go(self, position: str | None, moves: Sequence[str], limits: Go) -> None:
        self._game = game = cast(Checkers, self._replay(position, moves))
        start = START if position is None else notation.parse_fen(position)
        fields: dict[str, object] = {"pos": format_position(start)}
        if moves:
            fields["moves"] = " ".join(map(hub_notation.format_move, game.history))
        self.process.send(format_line("pos", fields), _level(limits, game.turn), "go think")
        self.started, self._scored, self._error = perf_counter(), dict[str, str](), ""

    def wait(self, on_info: Callable[[Info], None] | None = None, timeout: float | None = None) -> Answer:
        deadline = None if timeout is None else perf_counter() + timeout
        while True:
            word, fields = _parse(self.process.receive(deadline))
            if word == "done":
                text = fields.get("move", "0-0")
                move = None if text == "0-0" else [*self._line(text), text][0]
                return Answer(move, self._info(self._scored), self._seconds(), self._error)
            if word == "error":
                self._error = self._error or fields.get("message", "")
            elif word == "info":
                self._scored = fields if "score" in fields else self._scored
                if on_info:
                    on_info(self._info(fields))

    def _introduce(self, lines: list[str]) -> None:
        for word, fields in map(_parse, lines):
            if word == "id":
                self.name = " ".join(fields[key] for key in ("name", "version") if key in fields) or self.name
            elif word == "param" and "name" in fields:
                self.options[fields["name"].lower()] = fields["name"]
        if "variant" in self.options:
            self.send("set-param name=variant value=english")

    def _info(self, fields: dict[str, str]) -> Info:
        info = Info(pv=self._line(fields.get("pv", "")))
        for name, scale in {"depth": 1, "nodes": 1, "score": 100, "time": 1000, "nps": 10**6}.items():
            with suppress(KeyError, ValueError, OverflowError):
                setattr(info, name, round(float(fields[name]) * scale))
        if (score := info.score) and BEST_GUESS + 1 < abs(score) <= WIN:
            info.score, info.mate = None, (WIN if score > 0 else -WIN) - score
        return info

    def _line(self, text: str) -> list[str]:
        """The moves in our notation, as far as they are legal."""
        game, moves = self._game, []
        with suppress(MoveError):
            for word in text.split():
                game.play(_parse_move(game, word))
                moves.append(notation.format_move(game.history[-1]))
        for _ in moves:
            game.undo()
        return moves


def format_position(position: Position) -> str:
    """The inverse of `hub_notation.parse_position`."""
    letters = dict.fromkeys(position.black, "w") | dict.fromkeys(position.white, "b")
    letters |= {square: letters[square].upper() for square in position.kings}
    return "WB"[position.turn] + "".join(letters.get(square, "e") for square in reversed(SQUARES))


def _parse_move(game: Checkers, text: str) -> int:
    """Some engines give a capture's path, or only its ends."""
    try:
        return hub_notation.parse_move(game, text)
    except MoveError:
        return notation.parse_move(game, text)


def _parse(line: str) -> tuple[str, dict[str, str]]:
    word, _, rest = line.partition(" ")
    try:
        return word, parse_arguments(rest)
    except InputError:
        return word, {}


def _level(limits: Go, side: int) -> str:
    """Hub adds the increment before the move, and our clocks after it."""
    fields = {"depth": limits.depth, "nodes": limits.nodes, "move-time": limits.movetime}
    if limits.clocks is not None:
        gain = limits.increments[side]
        fields |= {"moves": limits.moves_to_go, "time": round(limits.clocks[side] - gain, 3), "inc": gain}
    given: dict[str, object] = {name: value for name, value in fields.items() if value is not None}
    return format_line("level", given) if given else "level infinite"


CLIENT = HubClient
