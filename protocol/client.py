"""Drives one engine process: what every protocol's client offers, and that of UCI and UGI."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Literal, Self

from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.parameters import TUNABLE
from plyworks.protocol.greeting import Greeting, greet
from plyworks.protocol.option import Value
from plyworks.protocol.process import BACKLOG, EngineError, EngineTimeout, Process

__all__ = ["Answer", "Client", "Dialect", "EngineClient", "EngineError", "EngineTimeout", "Go", "Info"]

Dialect = Literal["uci", "ugi"]

PATIENCE = 30.0  # seconds for an answer that needs no search
ERROR = "info string error: "
GREETINGS = {name: Greeting(name, f"{name}ok", f"{name}ok") for name in ("uci", "ugi")}
COUNTS = ("depth", "seldepth", "nodes", "nps", "time", "multipv", "hashfull", "tbhits")


@dataclass(frozen=True)
class Go:
    """A search's limits, in seconds. With none, it runs until `stop`."""

    movetime: float | None = None
    clocks: tuple[float, float] | None = None  # of p1 and p2
    increments: tuple[float, float] = (0.0, 0.0)
    moves_to_go: int | None = None
    depth: int | None = None
    nodes: int | None = None

    def command(self, dialect: Dialect) -> str:
        seconds = {"movetime": self.movetime}
        if self.clocks is not None:
            sides = ("w", "b") if dialect == "uci" else ("p1", "p2")
            seconds |= {f"{side}time": left for side, left in zip(sides, self.clocks, strict=True)}
            seconds |= {f"{side}inc": gain for side, gain in zip(sides, self.increments, strict=True)}
        words = [f"{name} {round(value * 1000)}" for name, value in seconds.items() if value is not None]
        counts = {"movestogo": self.moves_to_go, "depth": self.depth, "nodes": self.nodes}
        words += [f"{name} {count}" for name, count in counts.items() if count is not None]
        return "go " + (" ".join(words) or "infinite")


@dataclass
class Info:
    """One `info` line; what it leaves out is None or empty. Scores are for the side to move."""

    depth: int | None = None
    seldepth: int | None = None
    nodes: int | None = None
    nps: int | None = None
    time: int | None = None  # milliseconds
    multipv: int = 1
    hashfull: int | None = None
    tbhits: int | None = None
    score: int | None = None  # 100 is about a pawn
    mate: int | None = None  # plies in both dialects; negative or 0 when losing
    bound: str = ""  # "lower" or "upper"
    pv: list[str] = field(default_factory=list)
    string: str = ""


def parse_info(line: str, dialect: Dialect) -> Info:
    """Skips what it cannot read, as the protocols ask."""
    head, _, string = line.partition(" string ")
    head, _, pv = head.partition(" pv ")
    info = Info(pv=pv.split(), string=string)
    for name, number in re.findall(r"\b([a-z]+) ([+-]?[0-9]{1,18})\b", head):
        value = int(number)
        if name in COUNTS:
            setattr(info, name, value)
        elif name == "cp":
            info.score = value
        elif name == "mate":
            info.mate = value if dialect == "ugi" else 2 * value - (value > 0)
    info.bound = "lower" if "lowerbound" in head else "upper" if "upperbound" in head else ""
    return info


@dataclass(frozen=True)
class Answer:
    move: str | None  # unchecked text; None if the engine had no move
    info: Info  # the last report of the best line that had a score
    seconds: float  # from `go` to `bestmove`
    error: str = ""  # what the engine complained of meanwhile
    resigned: bool = False


class Client(ABC):
    """A running engine. `stop` and `kill` may come from any thread; the rest from one at a time."""

    def __init__(
        self,
        command: Sequence[str],
        greeting: Greeting,
        options: Mapping[str, Value] | None,
        env: Mapping[str, str] | None,
        patience: float,
        others: Mapping[str, Greeting] | None,
    ) -> None:
        self.patience = patience
        self.name = os.path.basename(command[0])
        self.options: dict[str, str] = {}  # the names that it declares, by their lower-case form
        self.started = 0.0  # when the last search began, on `perf_counter`
        self.process = Process(command, env)
        try:
            self._introduce(greet(self.process, greeting, others or {}, patience))
            self.configure(options or {})
        except BaseException:
            self.kill()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    @abstractmethod
    def configure(self, options: Mapping[str, Value]) -> None:
        """Sets options in order. Raises OptionError for one that the engine lacks or refuses."""

    @abstractmethod
    def new_game(self) -> None: ...

    @abstractmethod
    def go(self, position: str | None, moves: Sequence[str], limits: Go) -> None:
        """Starts a search after `moves` from `position` (None for the start). One `wait` must follow."""

    @abstractmethod
    def wait(self, on_info: Callable[[Info], None] | None = None, timeout: float | None = None) -> Answer:
        """Streams reports until the move. After EngineTimeout, `stop` and wait again, or `kill`."""

    def check(self, limits: Go) -> None:  # noqa: B027
        """Raises OptionError for limits that the protocol has no words for."""

    def send(self, line: str) -> None:
        """Sends a command that has no answer, such as `debug on`."""
        self.process.send(line)

    def search(
        self,
        position: str | None,
        moves: Sequence[str],
        limits: Go,
        on_info: Callable[[Info], None] | None = None,
        timeout: float | None = None,
    ) -> Answer:
        self.go(position, moves, limits)
        return self.wait(on_info, timeout)

    def stop(self) -> None:
        """Asks the running search for its move now."""
        self.send("stop")

    def close(self, grace: float = 1.0) -> None:
        self.process.send("stop", "quit")
        self.process.end(grace)

    def kill(self) -> None:
        """Ends the engine at once; a `wait` in progress raises EngineError."""
        self.process.end(0)

    @abstractmethod
    def _introduce(self, lines: list[str]) -> None:
        """Takes the engine's name and options from its answer to the greeting."""

    def _declared(self, name: str, *spellings: str) -> str:
        """The engine's own name for an option. Ours take their search parameters without listing them."""
        for spelling in (name, *spellings):
            if spelling.lower() in self.options:
                return self.options[spelling.lower()]
        if self.name.startswith("Plyworks") and name.lower() in TUNABLE:
            return name.lower()
        raise OptionError(f"{self.name} has no option '{name}'")

    def _seconds(self) -> float:
        """From the start of the search to the last line."""
        return max(self.process.arrival - self.started, 0.0)

    def _ask(self, command: str, last: str) -> list[str]:
        """Sends a command, and returns the lines that come before one that fits the pattern `last`."""
        self.send(command)
        deadline = perf_counter() + self.patience
        lines: list[str] = []
        try:
            while not re.fullmatch(last, line := self.process.receive(deadline)):
                if len(lines) < BACKLOG:
                    lines.append(line)
        except EngineTimeout:
            raise EngineTimeout(f"no '{last}' within {self.patience:g} s of '{command}'") from None
        return lines


class EngineClient(Client):
    """A UCI or UGI engine. With `others`, one that answers one of those instead raises WrongProtocol."""

    def __init__(
        self,
        command: Sequence[str],
        dialect: Dialect = "ugi",
        options: Mapping[str, Value] | None = None,
        *,
        env: Mapping[str, str] | None = None,
        patience: float = PATIENCE,
        others: Mapping[str, Greeting] | None = None,
    ) -> None:
        self.dialect = dialect
        super().__init__(command, GREETINGS[dialect], options, env, patience, others)

    def configure(self, options: Mapping[str, Value]) -> None:
        for name, value in options.items():
            text = str(value).lower() if isinstance(value, bool) else value
            self.send(f"setoption name {self._declared(name)} value {text}")
        for line in self._ask("isready", "readyok"):
            if line.startswith(ERROR):
                raise OptionError(line.removeprefix(ERROR))

    def new_game(self) -> None:
        self.send(f"{self.dialect}newgame")
        self._ask("isready", "readyok")

    def go(self, position: str | None, moves: Sequence[str], limits: Go) -> None:
        words = ["position", "startpos" if position is None else f"fen {position}"]
        if moves:
            words += ["moves", *moves]
        self.process.send(" ".join(words), limits.command(self.dialect))
        self.started = perf_counter()

    def wait(self, on_info: Callable[[Info], None] | None = None, timeout: float | None = None) -> Answer:
        deadline = None if timeout is None else perf_counter() + timeout
        scored = error = ""
        while (line := self.process.receive(deadline)).partition(" ")[0] != "bestmove":
            if line.startswith(ERROR):
                error = error or line.removeprefix(ERROR)
            elif re.match(r"info (?!string |.*multipv (?!1\b)).*\bscore ", line):
                scored = line
            if on_info and line.startswith("info "):
                on_info(parse_info(line, self.dialect))
        move = [*line.split(), "0000"][1]
        info = parse_info(scored, self.dialect)
        return Answer(None if move in ("0000", "(none)") else move, info, self._seconds(), error)

    def _introduce(self, lines: list[str]) -> None:
        for line in lines:
            if line.startswith("id name "):
                self.name = line.removeprefix("id name ")
            elif declared := re.match(r"option name (.+?) type ", line):
                self.options[declared[1].lower()] = declared[1]
