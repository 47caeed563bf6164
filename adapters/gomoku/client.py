"""The manager's side of the Gomocup protocol."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from time import perf_counter
from typing import cast

from plyworks.adapters.gomoku.adapter import letters, stones_in
from plyworks.adapters.gomoku.info import RULES, UNLIMITED_MS
from plyworks.adapters.grid import format_square
from plyworks.engines.core.errors import OptionError
from plyworks.engines.gomoku.coordinates import cell_of
from plyworks.engines.gomoku.game import Gomoku
from plyworks.protocol.adapter import Point
from plyworks.protocol.board_client import BoardClient
from plyworks.protocol.client import Answer, EngineTimeout, Go, Info
from plyworks.protocol.greeting import Greeting
from plyworks.protocol.option import Value

KEYS = {key: key for key in ("max_memory", "thread_num", "folder", "game_type")} | {"threads": "thread_num"}
NO_LIMIT = {"max_node": 0, "max_depth": 99}
ENDLESS_MS = 10**9
FIRST_RETRY = 0.02  # seconds
SPOT = re.compile(r"([0-9]{1,2}) ?, ?([0-9]{1,2})")
FIGURE = re.compile(
    r"\b(depth|score|eval|mate|nodes?|speed|nps)[ =:]+([+-]?)(m?)([0-9]{1,15})([kmg]?)\b", re.IGNORECASE
)
FIELDS = {"eval": "score", "node": "nodes", "speed": "nps"}
UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}


class GomocupClient(BoardClient):
    protocol = "gomocup"
    greeting = Greeting("START 15", r"OK|ERROR .*(?i:size|board|support).*", "OK")
    _size: tuple[int, int]
    _known: tuple[str | None, list[str]] | None  # the game on the engine's board
    _has_moved: bool  # since START
    _is_busy = False  # it may not be listening yet
    _about = ""  # its answer to ABOUT, if it gives one

    def configure(self, options: Mapping[str, Value]) -> None:
        """Engines ignore a key that they lack, so an unusual one must be spelled out: `INFO strength`."""
        lines = []
        for name, value in options.items():
            key = name[5:] if name.lower().startswith("info ") else KEYS.get(name.lower())
            if not key:
                raise OptionError(f"Gomocup has no option '{name}': name the engine's own as 'INFO {name}'")
            lines.append(f"INFO {key} {int(value) if isinstance(value, bool) else value}")
        self._start(*self._size, *lines)

    def new_game(self) -> None:
        self._start(*self._size)

    def go(self, position: str | None, moves: Sequence[str], limits: Go) -> None:
        game = cast(Gomoku, self._replay(position, moves))
        if self._size != (game.width, game.height):
            self._start(game.width, game.height)
        self._await_idle()
        if self._known == (position, list(moves[:-1])) and moves and self._has_moved:
            request = [f"TURN {self._spot(game.history[-1])}"]
        elif position is None and not moves and not self._has_moved:
            request = ["BEGIN"]
        else:
            request = ["BOARD", *self._stones(game), "DONE"]
        self.process.send(*self._limits(limits, game.turn), *request)
        self.started = perf_counter()
        self._known, self._info = (position, list(moves)), Info()
        self._has_moved = self._is_busy = True

    def wait(self, on_info: Callable[[Info], None] | None = None, timeout: float | None = None) -> Answer:
        deadline = None if timeout is None else perf_counter() + timeout
        while not (spot := SPOT.fullmatch(line := self.process.receive(deadline))):
            if line.startswith("ERROR") and line != self._about:
                self._known = None
                return Answer(None, self._info, self._seconds(), line.removeprefix("ERROR").strip())
            if line.startswith(("MESSAGE", "DEBUG")) and (info := parse_message(line, *self._size)):
                self._info = info
                if on_info:
                    on_info(info)
        move = _square(spot, *self._size)
        if self._known:
            self._known[1].append(move)
        return Answer(move, self._info, self._seconds())

    def stop(self) -> None:
        """Yixin's way, and Piskvork's."""
        self.process.send("YXSTOP", "INFO timeout_turn 0")

    def close(self, grace: float = 1.0) -> None:
        self.send("END")
        self.process.end(grace)

    def _introduce(self, lines: list[str]) -> None:
        game = cast(Gomoku, self.adapter.start())
        self._counts: set[str] = set()  # the keys of NO_LIMIT that are in force
        self.send("ABOUT")
        said = self._ask(_start_command(game.width, game.height), self.greeting.answer)
        about = [line for line in said if re.match(r"(?!MESSAGE|DEBUG)(.*\bname ?=|UNKNOWN|ERROR)", line)]
        self._about = about[0] if about else ""
        fields = dict(re.findall(r'(\w+) ?= ?"([^"]*)"', self._about))
        self.name = " ".join(fields[key] for key in ("name", "version") if key in fields) or self.name
        self._size = game.width, game.height

    def _start(self, width: int, height: int, *settings: str) -> None:
        """Engines complain of an INFO only by the next answer, so START is sent twice."""
        self._await_idle()
        rule = next(bits for bits, rule in RULES.items() if rule.value == self.adapter.values["Rule"])
        for lines in ((), (f"INFO rule {rule}", *settings)):
            self.process.send(*lines, _start_command(width, height))
            deadline = perf_counter() + self.patience
            while (line := self.process.receive(deadline)) != "OK":
                if line.startswith("ERROR") and line != self._about:
                    raise OptionError(f"it refused {width}x{height} with '{', '.join(lines)}': {line}")
        self._size, self._has_moved, self._match_ms = (width, height), False, 0
        self._known = None

    def _await_idle(self) -> None:
        """Rapfi drops what comes just after its move, so ABOUT is repeated until it is answered."""
        busy, self._is_busy = self._is_busy, False
        deadline, pause = perf_counter() + self.patience, FIRST_RETRY
        while busy and self._about:
            if perf_counter() > deadline:
                raise EngineTimeout(f"no answer within {self.patience:g} s of 'ABOUT'")
            self.send("ABOUT")
            retry = min(perf_counter() + pause, deadline)
            while busy and (left := retry - perf_counter()) > 0:
                busy = self.process.poll(left) != self._about
            pause *= 2

    def _limits(self, limits: Go, side: int) -> list[str]:
        left = None if limits.clocks is None else max(int(1000 * limits.clocks[side]), 1)
        turn = ENDLESS_MS if limits.movetime is None else int(1000 * limits.movetime)
        self._match_ms = max(self._match_ms, left) if left else 0
        values = {
            "timeout_match": self._match_ms,
            "timeout_turn": min(turn, left or turn),
            "time_left": left or UNLIMITED_MS,
        }
        counts = {key: n for key, n in (("max_node", limits.nodes), ("max_depth", limits.depth)) if n}
        values |= {key: NO_LIMIT[key] for key in self._counts} | counts
        self._counts = set(counts)
        return [f"INFO {key} {value}" for key, value in values.items()]

    def _stones(self, game: Gomoku) -> list[str]:
        """In playing order, since some engines ignore the owners. Those set up alternate from Black."""
        played = set(game.history)
        set_up = [(move, owner) for move, owner in stones_in(letters(game)) if move not in played]
        sides = ([move for move, owner in set_up if owner == side] for side in (0, 1))
        order = [move for pair in zip_longest(*sides) for move in pair if move is not None] + game.history
        return [f"{self._spot(move)},{1 if game.owner(move) == game.turn else 2}" for move in order]

    def _spot(self, move: int) -> str:
        column, row = cell_of(move)
        return f"{column},{self._size[1] - 1 - row}"


def parse_message(line: str, width: int, height: int) -> Info | None:
    """The protocol has no form for reports. This reads the usual words, if there is a score or a speed."""
    info = Info(pv=[_square(spot, width, height) for spot in SPOT.finditer(line.partition(" line ")[2])])
    for name, sign, mate, digits, unit in FIGURE.findall(line.lower()):
        field = "mate" if mate else FIELDS.get(name, name)
        setattr(info, field, int(sign + digits) * UNITS[unit])
    return None if (info.score, info.mate, info.nps) == (None, None, None) else info


def _square(spot: re.Match[str], width: int, height: int) -> str:
    """In our notation; or as it came, if it is off the board."""
    x, y = int(spot[1]), int(spot[2])
    return format_square(Point(x, height - 1 - y)) if x < width and y < height else spot[0]


def _start_command(width: int, height: int) -> str:
    return f"START {width}" if width == height else f"RECTSTART {width},{height}"


CLIENT = GomocupClient
