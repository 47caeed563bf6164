"""The Hub protocol, as pydraughts speaks it for English draughts. Unknown words are ignored."""

from collections.abc import Callable, Mapping
from math import isfinite
from typing import ClassVar

from plyworks.adapters.checkers import hub_notation
from plyworks.adapters.checkers.hub_notation import format_line, format_move, parse_arguments
from plyworks.engines.checkers.game import Checkers
from plyworks.engines.checkers.position import START
from plyworks.engines.core.errors import InputError, OptionError
from plyworks.engines.core.player import Limits, Report
from plyworks.protocol import AUTHOR, VERSION
from plyworks.protocol.dialect import Dialect, first_word, parse_int
from plyworks.protocol.go import MAX_DEPTH
from plyworks.protocol.option import Option
from plyworks.protocol.replay import MAX_GAME_PLY
from plyworks.protocol.search import Effect, Request, Search
from plyworks.protocol.session import Session

Arguments = dict[str, str]

VARIANT = Option("variant", "combo", "english", choices=("english",))
TYPES = {"check": "bool", "spin": "int", "combo": "enum", "string": "string"}
COUNTS = ("depth", "nodes", "moves")
TIMES = ("move-time", "time", "inc")
EFFECTS: dict[str, Effect] = {
    "stop": Search.stop,
    "quit": Search.stop,
    "ponder-hit": Search.ponderhit,
    **dict.fromkeys(("pos", "go", "new-game"), Search.release),
}
WIN = 10_000  # less the plies to the end; scores are sent in hundreds
BEST_GUESS = 8_999


class Hub(Dialect):
    name = "hub"
    forced_by_name = True
    pings: ClassVar[Mapping[str, str]] = {"ping": "pong"}

    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        super().__init__(session, send)
        self._level = Request()
        self._new_levels: Arguments = {}
        self._commands: dict[str, Callable[[Arguments], None]] = {
            "hub": self._identify,
            "set-param": self._set_param,
            "init": self._init,
            "ping": lambda _: send("pong"),
            "new-game": lambda _: session.new_game(),
            "pos": self._pos,
            "level": self._set_level,
            "go": self._go,
            "quit": self._quit,
            **dict.fromkeys(("stop", "ponder-hit"), lambda _: None),
        }

    def selects(self, line: str) -> bool:
        return first_word(line) == self.name

    def effect(self, line: str) -> Effect | None:
        return EFFECTS.get(first_word(line))

    def run(self, line: str) -> None:
        word, *rest = line.split(None, 1)
        if command := self._commands.get(word.lower()):
            command(parse_arguments("".join(rest)))

    def refuse(self, line: str, message: str) -> None:
        self.send(format_line("error", {"message": message}))
        word = first_word(line)
        if word == "pos":
            self.session.astray = True
        elif word == "go":
            self.send("done move=0-0")
        elif word == "init":
            self.send("ready")

    def _identify(self, _: Arguments) -> None:
        about = format_line("id", {"name": "Plyworks", "version": VERSION, "author": AUTHOR})
        options = [option for option in (VARIANT, *self.session.options) if option.kind in TYPES]
        self.send("\n".join([about, *map(self._declare, options), "wait"]))

    def _declare(self, option: Option) -> str:
        value = option.default if option is VARIANT else self.session.value(option.name)
        name = option.name.lower().replace(" ", "-")
        fields: dict[str, object] = {"name": name, "value": option.format(value), "type": TYPES[option.kind]}
        if option.kind == "spin":
            fields |= {"min": option.low, "max": option.high}
        elif option.kind == "combo":
            fields["values"] = " ".join(option.choices)
        return format_line("param", fields)

    def _set_param(self, arguments: Arguments) -> None:
        if "name" not in arguments:
            raise OptionError("set-param takes a name and a value")
        name, value = arguments["name"].replace("-", " "), arguments.get("value", "")
        if name.lower() == VARIANT.name:
            VARIANT.parse(value)
        else:
            self.session.set_option(name, value)

    def _init(self, _: Arguments) -> None:
        self.session.prepare()
        self.send("ready")

    def _quit(self, _: Arguments) -> None:
        self.finished = True

    def _pos(self, arguments: Arguments) -> None:
        if not arguments.keys() & {"pos", "start"}:
            raise InputError("pos needs a position")
        game = Checkers(hub_notation.parse_position(arguments["pos"]) if "pos" in arguments else START)
        words = arguments.get("moves", "").split()
        if len(words) > MAX_GAME_PLY:
            raise InputError(f"a game is limited to {MAX_GAME_PLY} plies")
        for number, word in enumerate(words, 1):
            try:
                game.play(hub_notation.parse_move(game, word))
            except InputError as error:
                raise InputError(f"move {number}: {error}") from None
        self.session.set_game(game)

    def _set_level(self, arguments: Arguments) -> None:
        """The `level` lines before one search add up, and hold until the next such line."""
        self._level = parse_level(self._new_levels | arguments)
        self._new_levels |= arguments

    def _go(self, arguments: Arguments) -> None:
        """The host judges draws, so there is a move whenever the rules allow one."""
        self._new_levels = {}
        infinite = self._level.infinite or "analyze" in arguments
        request = self._level._replace(infinite=infinite, ponder="ponder" in arguments, past_draws=True)
        move, reply = self.session.search(request, self._report)
        ponder = "" if reply is None else f" ponder={format_move(reply)}"
        self.send(f"done move={'0-0' if move is None else format_move(move)}{ponder}")

    def _report(self, report: Report, seconds: float) -> None:
        if report.line > 1:
            return
        score = max(-BEST_GUESS, min(report.score, BEST_GUESS))
        if report.mate is not None:
            score = (WIN if report.mate > 0 else -WIN) - report.mate
        fields: dict[str, object] = {
            "depth": report.depth,
            "score": f"{score / 100:.2f}",
            "nodes": report.nodes,
            "time": f"{seconds:.3f}",
            "nps": f"{report.nodes / max(seconds, 1e-4) / 1e6:.1f}",
            "pv": " ".join(map(format_move, report.pv)),
        }
        self.send(format_line("info", fields))


def parse_level(arguments: Arguments) -> Request:
    """Hub adds the increment before the move, so the time in hand is `time + inc`."""
    counts = {name: parse_int(arguments[name], name, low=0) for name in COUNTS if name in arguments}
    times = {name: _parse_seconds(arguments[name], name) for name in TIMES if name in arguments}
    limits = Limits(
        depth=min(max(counts["depth"], 1), MAX_DEPTH) if "depth" in counts else None,
        nodes=max(counts["nodes"], 1) if "nodes" in counts else None,
    )
    increment = times.get("inc", 0.0)
    return Request(
        limits,
        move_time=times.get("move-time"),
        remaining=times["time"] + increment if "time" in times else None,
        increment=increment,
        moves_to_go=counts.get("moves") or None,
        infinite="infinite" in arguments,
    )


def _parse_seconds(text: str, what: str) -> float:
    try:
        if isfinite(float(text)):
            return float(text)
    except ValueError:
        pass
    raise InputError(f"{what} takes seconds, not '{text}'")
