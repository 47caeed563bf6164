"""The Gomocup protocol, as Piskvork, c-gomoku-cli and the tournament's judge speak it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from time import perf_counter, process_time

from plyworks.adapters.gomoku.info import LIMIT_KEYS, TIME_KEYS, Allowance, parse_rule
from plyworks.adapters.gomoku.stones import Spot, Stones, format_spot, parse_numbers
from plyworks.adapters.gomoku.swap2 import Opening, balanced_opening
from plyworks.engines.core.errors import InputError, PositionError
from plyworks.engines.core.player import Report
from plyworks.engines.gomoku.variant import Rule
from plyworks.protocol import AUTHOR, VERSION
from plyworks.protocol.dialect import Dialect, first_word, parse_int
from plyworks.protocol.lines import shorten
from plyworks.protocol.search import Effect, Request, Search
from plyworks.protocol.session import Progress, Session

START_UP_FACTOR = 2  # the judge charges start-up to the first move; a launcher adds to our own CPU time
PROGRESS_SECONDS = 1.0  # the least time from the start of a search, or from a MESSAGE, to the next progress
SHOWN_MOVES = 8  # of a line in a MESSAGE

Listing = Callable[[list[str]], None]  # acts on the lines between a command and DONE


class GameOverError(PositionError):
    pass


class Gomocup(Dialect):
    name = "gomocup"

    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        super().__init__(session, send)
        self._stones: Stones | None = None
        self._allowance = Allowance()
        self._live: Allowance | None = None  # that of the running search
        self._complaints: dict[str, str] = {}  # unusable INFO values, by key
        self._listing: tuple[str, list[str]] | None = None  # one of `_listings`, and its lines so far
        self._listing_error = ""
        self._asked = 0.0  # when the time for this move began
        self._late = 0.0  # how much of it had gone when the search began
        self._hash_option: int | None = None  # as the user left it, once a move has been asked for
        self._interrupted = self._ending = False
        self._shown = 0.0  # the seconds into the search of the last progress
        self._shown_line: Report | None = None
        self._listings: dict[str, Listing] = {
            "board": lambda lines: self._move(self._set_up(self.stones.from_board(lines))),
            "swap2board": lambda lines: self._swap2(self._set_up(self.stones.from_opening(lines))),
        }
        self._commands: dict[str, Callable[[str], None]] = {
            "start": lambda text: self._start(*parse_numbers(text, "START", "size") * 2),
            "rectstart": lambda text: self._start(*parse_numbers(text, "RECTSTART", "width,height")),
            "restart": lambda _: self._start(self.stones.width, self.stones.height),
            "begin": lambda _: self._move(self.stones),
            "turn": self._turn,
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
        elif command in self._listings:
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
        self._ending = True
        self._stop_search(search)

    def _stop_search(self, search: Search) -> None:
        self._interrupted = True
        search.stop()

    def _retime_search(self, key: str, text: str, search: Search) -> None:
        with suppress(InputError):
            allowance = (self._live or self._allowance).given(key, text)
            if allowance.timeout_turn == 0:
                self._stop_search(search)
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

    def _turn(self, text: str) -> None:
        self._move(self.stones.with_stone(self._spot(text, "TURN"), own=False))

    def _play(self, text: str) -> None:
        spot = self._spot(text, "PLAY")
        self._stones = self.stones.with_stone(spot, own=True)
        self.send(format_spot(spot))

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
        self._listings[command](lines)

    def _set_up(self, stones: Stones) -> Stones:
        self.session.set_game(stones.game(self._rule()))
        return stones

    def _move(self, stones: Stones) -> None:
        self._begin_move()
        spot, _ = self._think(stones)
        self._answer(stones.with_stone(spot, own=True), format_spot(spot))

    def _swap2(self, stones: Stones) -> None:
        self._begin_move()
        if not stones.placed:
            lines = list(map(format_spot, self._opening()))
            self._answer(stones.from_opening(lines).swapped(), " ".join(lines))
        elif spot := self._move_as_white(stones):
            self._answer(stones.with_stone(spot, own=True), format_spot(spot))
        else:
            self._answer(stones.swapped(), "SWAP")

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
        threads = int(session.value("Threads"))
        session.set_option(
            "Hash", str(self._allowance.fit_hash_mb(self._hash_mb(self._hash_option), threads))
        )
        self._interrupted = False

    def _hash_mb(self, option: int) -> int:
        """The table to ask for, where the user has left `Hash` at that value."""
        is_default = option == self.session.option("Hash").default
        return max(option, self._allowance.useful_hash_mb()) if is_default else option

    def _think(self, stones: Stones) -> tuple[Spot, Report]:
        """The move, and the best line. Below full skill the move need not start that line."""
        self._live, self._late, self._shown = self._allowance, perf_counter() - self._asked, 0.0
        try:
            move, lines, seconds = self._search(stones, self._allowance.request(self._late), self._progress)
        finally:
            self._live = None
        if not self._ending:
            self._show_result(lines, seconds)
        return self.stones.spot_of(move), lines[0]

    def _search(
        self, stones: Stones, request: Request, progress: Progress | None = None
    ) -> tuple[int, list[Report], float]:
        """The move, the last lines that were reported, best first, and the seconds until then."""
        lines: list[Report] = []
        latest = 0.0

        def keep(report: Report, seconds: float) -> None:
            nonlocal latest
            if report.pv:
                lines[report.line - 1 :], latest = [report], seconds
                if progress and not self._ending:
                    progress(report, seconds)

        self._set_up(stones)
        if (move := self.session.search(request, keep).move) is None:
            raise GameOverError("the game is over")
        return move, lines, latest

    def _progress(self, report: Report, seconds: float) -> None:
        if report.line == 1 and seconds >= self._shown + PROGRESS_SECONDS:
            self._shown, self._shown_line = seconds, report
            self._show_line(report)

    def _show_result(self, lines: list[Report], seconds: float) -> None:
        if lines[0] is not self._shown_line:
            self._show_line(lines[0])

    def _show_line(self, report: Report) -> None:
        score = f"score {report.score}" if report.mate is None else f"mate {report.mate}"
        line = " ".join(format_spot(self.stones.spot_of(move)) for move in report.pv[:SHOWN_MOVES])
        self.send(f"MESSAGE depth {report.depth} {score} nodes {report.nodes} line {line}")

    def _move_as_white(self, stones: Stones) -> Spot | None:
        """Three or five stones of Swap2 leave White to move. None where the search prefers Black."""
        spot, report = self._think(stones)
        return spot if report.score >= 0 else None

    def _opening(self, most_seconds: float = inf) -> Opening:
        """Three stones for Swap2, chosen within this move's time."""
        request = self._allowance.request(perf_counter() - self._asked)
        seconds = min(self.session.time_limits(request)[0], most_seconds)
        deadline = perf_counter() + seconds

        def judge(opening: Opening, share: float) -> int | None:
            if self._interrupted or deadline - perf_counter() < 2 * share * min(seconds, 1e6) + 0.005:
                return None
            stones = self.stones.from_opening(list(map(format_spot, opening)))
            return self._search(stones, Request(request.limits, share * seconds))[1][0].score

        return balanced_opening(self.stones.width, self.stones.height, self.session.player.random, judge)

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
