"""The Gomocup protocol, as Piskvork, c-gomoku-cli and the tournament's judge speak it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import perf_counter, process_time

from plyworks.adapters.gomoku.info import LIMIT_KEYS, TIME_KEYS, Allowance, parse_rule
from plyworks.adapters.gomoku.stones import Spot, Stones, parse_numbers
from plyworks.adapters.gomoku.swap2 import Opening, balanced_opening
from plyworks.engines.core.errors import InputError, PositionError
from plyworks.engines.core.player import Report
from plyworks.engines.gomoku.variant import Rule
from plyworks.protocol import AUTHOR, VERSION
from plyworks.protocol.dialect import Dialect, first_word, parse_int
from plyworks.protocol.lines import shorten
from plyworks.protocol.search import Effect, Request, Search
from plyworks.protocol.session import Session

START_UP_FACTOR = 2  # the judge charges start-up to the first move; a launcher adds to our own CPU time


class Gomocup(Dialect):
    name = "gomocup"

    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        super().__init__(session, send)
        self._stones: Stones | None = None
        self._allowance = Allowance()
        self._live: Allowance | None = None  # that of the running search
        self._complaints: dict[str, str] = {}  # unusable INFO values, by key
        self._listing: tuple[str, list[str]] | None = None  # BOARD or SWAP2BOARD, and its lines so far
        self._listing_error = ""
        self._asked = 0.0  # when the time for this move began
        self._late = 0.0  # how much of it had gone when the search began
        self._hash_option: int | None = None  # as the user left it, once a move has been asked for
        self._interrupted = self._ending = False
        self._commands: dict[str, Callable[[str], None]] = {
            "start": lambda text: self._start(*parse_numbers(text, "START", "size") * 2),
            "rectstart": lambda text: self._start(*parse_numbers(text, "RECTSTART", "width,height")),
            "restart": lambda _: self._start(self.stones.width, self.stones.height),
            "begin": lambda _: self._move(self.stones),
            "turn": lambda text: self._move(self.stones.with_stone(self._spot(text, "TURN"), own=False)),
            "play": self._play,
            "takeback": self._takeback,
            "info": self._info,
            "about": lambda _: send(f'name="Plyworks", version="{VERSION}", author="{AUTHOR}"'),
        }

    @property
    def stones(self) -> Stones:
        if self._stones is None:
            raise InputError("there is no board: send START first")
        return self._stones

    # The Dialect interface

    def selects(self, line: str) -> bool:
        return first_word(line) in ("start", "rectstart", "about", "info")

    def effect(self, line: str) -> Effect | None:
        word, *rest = line.lower().split(None, 2)
        if word == "end":
            return self._end_search
        if word == "info" and len(rest) == 2 and rest[0] in TIME_KEYS:
            return partial(self._retime_search, rest[0], rest[1])
        return None

    def run(self, line: str) -> None:
        word, *rest = line.split(None, 1)
        command = word.lower()
        if command == "end":
            self.finished = True
        elif self._listing and command != "info":
            self._list(line, *self._listing)
        elif command in ("board", "swap2board"):
            self._asked, self._listing, self._listing_error = perf_counter(), (command, []), ""
        elif command in self._commands:
            self._asked = self._asked if self._listing else perf_counter()
            self._commands[command](rest[0] if rest else "")
        else:
            self.send(f"UNKNOWN {shorten(f'command {word}')}")

    def refuse(self, line: str, message: str) -> None:
        """A manager reads nothing after INFO or inside a listing, so those errors wait."""
        word, *rest = line.lower().split(None, 2)
        if word == "info":
            if rest and rest[0] in (*LIMIT_KEYS, "rule", "thread_num"):
                self._complaints[rest[0]] = message
        elif self._listing:
            self._listing_error = self._listing_error or message
        else:
            self.send(f"ERROR {message}")

    # During a search

    def _end_search(self, search: Search) -> None:
        self._ending = self._interrupted = True
        search.stop()

    def _retime_search(self, key: str, text: str, search: Search) -> None:
        with suppress(InputError):
            allowance = (self._live or self._allowance).given(key, text)
            if allowance.timeout_turn == 0:
                self._interrupted = True
                search.stop()
            elif self._live:
                if key == "time_left":  # it counts from now, and the search's clock from its start
                    allowance = allowance.after(-search.clock.elapsed())
                self._live = allowance
                search.clock.set_limits(*self.session.time_limits(allowance.request(self._late)))

    # Commands

    def _start(self, width: int, height: int) -> None:
        stones = Stones(width, height)
        game = stones.game(self._rule())
        self.session.new_game()
        self.session.set_game(game)
        self.session.player  # noqa: B018 (made now, off the clock)
        if self._stones is not None:
            self._allowance = replace(self._allowance, time_left=None)
        self._stones = stones
        self.send("OK")

    def _info(self, text: str) -> None:
        key, value = [*text.lower().split(None, 1), "", ""][:2]
        if key in LIMIT_KEYS:
            self._allowance = self._allowance.given(key, value)
        elif key == "rule":
            self.session.set_option("Rule", parse_rule(value))
        elif key == "thread_num":
            threads = parse_int(value, key, 0, self.session.option("Threads").high)
            self.session.set_option("Threads", str(threads or 1))
        self._complaints.pop(key, None)

    def _play(self, text: str) -> None:
        spot = self._spot(text, "PLAY")
        self._stones = self.stones.with_stone(spot, own=True)
        self.send(_format(spot))

    def _takeback(self, text: str) -> None:
        self._stones = self.stones.without(self._spot(text, "TAKEBACK"))
        self.send("OK")

    def _list(self, line: str, command: str, lines: list[str]) -> None:
        if line.lower() != "done":
            if len(lines) >= self.stones.width * self.stones.height:
                raise PositionError(f"{command.upper()} lists more stones than the board has cells")
            lines.append(line)
            return
        self._listing = None
        self.session.astray = True  # until the listing proves good
        if self._listing_error:
            raise PositionError(self._listing_error)
        stones = self.stones.from_board(lines) if command == "board" else self.stones.from_opening(lines)
        self.session.set_game(stones.game(self._rule()))
        if command == "board":
            self._move(stones)
        else:
            self._swap2(stones)

    def _move(self, stones: Stones) -> None:
        self._begin_move()
        spot, _ = self._think(stones)
        self._answer(stones.with_stone(spot, own=True), _format(spot))

    def _swap2(self, stones: Stones) -> None:
        """Three or five stones leave White to move. We take the colour that the search prefers."""
        self._begin_move()
        if not stones.placed:
            opening = balanced_opening(stones.width, stones.height, self.session.player.random, self._judge())
            lines = list(map(_format, opening))
            self._answer(stones.from_opening(lines).swapped(), " ".join(lines))
            return
        spot, report = self._think(stones)
        if report.score < 0:
            self._answer(stones.swapped(), "SWAP")
        else:
            self._answer(stones.with_stone(spot, own=True), _format(spot))

    # Searching

    def _begin_move(self) -> None:
        """Reports unusable INFO values, and sizes the hash table."""
        session = self.session
        if self._complaints:
            complaints, self._complaints = self._complaints, {}
            raise InputError("; ".join(complaints.values()))
        if session.astray:
            raise PositionError("the last board was refused")
        if self._hash_option is None:
            self._hash_option = int(session.value("Hash"))
            self._asked -= START_UP_FACTOR * process_time()
        wanted = self._hash_option
        if wanted == session.option("Hash").default:
            wanted = max(wanted, self._allowance.useful_hash_mb())
        session.set_option("Hash", str(self._allowance.fit_hash_mb(wanted, int(session.value("Threads")))))
        self._interrupted = False

    def _think(self, stones: Stones) -> tuple[Spot, Report]:
        self._live, self._late = self._allowance, perf_counter() - self._asked
        try:
            report = self._search(stones, self._allowance.request(self._late))
        finally:
            self._live = None
        if not self._ending:
            score = f"score {report.score}" if report.mate is None else f"mate {report.mate}"
            line = " ".join(_format(stones.spot_of(move)) for move in report.pv[:8])
            self.send(f"MESSAGE depth {report.depth} {score} nodes {report.nodes} line {line}")
        return stones.spot_of(report.pv[0]), report

    def _search(self, stones: Stones, request: Request) -> Report:
        reports: list[Report] = []
        self.session.set_game(stones.game(self._rule()))
        if self.session.search(request, lambda report, _: reports.append(report)).move is None:
            raise PositionError("the game is over")
        return next(report for report in reversed(reports) if report.line == 1)

    def _judge(self) -> Callable[[Opening, float], int | None]:
        """What scores openings within this move's time."""
        request = self._allowance.request(perf_counter() - self._asked)
        seconds, _ = self.session.time_limits(request)
        deadline = perf_counter() + seconds

        def judge(opening: Opening, share: float) -> int | None:
            if self._interrupted or deadline - perf_counter() < 2 * share * min(seconds, 1e6) + 0.005:
                return None
            stones = self.stones.from_opening(list(map(_format, opening)))
            return self._search(stones, Request(request.limits, share * seconds)).score

        return judge

    def _answer(self, stones: Stones, text: str) -> None:
        self._stones = stones
        self._allowance = self._allowance.after(perf_counter() - self._asked)
        if not self._ending:
            self.send(text)

    def _rule(self) -> Rule:
        return Rule(str(self.session.value("Rule")))

    def _spot(self, text: str, command: str) -> Spot:
        x, y = parse_numbers(text, command, "x,y")
        return x, y


def _format(spot: Spot) -> str:
    return f"{spot[0]},{spot[1]}"
