"""Yixin-Board's extensions of Gomocup. Until the first `yx` command, this is plain Gomocup."""

from collections.abc import Callable

from plyworks.adapters.gomoku import yixin_analysis
from plyworks.adapters.gomoku.gomocup import GameOverError, Gomocup
from plyworks.adapters.gomoku.stones import Stones, format_spot, parse_numbers
from plyworks.engines.core.errors import InputError, PositionError
from plyworks.engines.core.player import Report
from plyworks.protocol.dialect import first_word, parse_int
from plyworks.protocol.lines import shorten
from plyworks.protocol.search import Effect, Search
from plyworks.protocol.session import Session

# Commands that we do not support, by what follows them. The GUI sends those in UNASKED by itself.
BEFORE_A_LISTING = frozenset(
    [f"yx{verb}database{scope}" for verb in ("query", "delete") for scope in ("one", "all")]
    + [f"yx{verb}database" for verb in ("setbestmove", "clearbestmove", "editlabel", "edittvd")]
    + ["yxblock", "yxblockundo", "yxblockpath", "yxblockpathundo"]
    + [f"yxsoosorvstep{step}" for step in range(2, 7)]
)
BEFORE_A_PATH = frozenset(
    ["yxhashdump", "yxhashload", "yxsetdatabase", "yxdbtopos", "yxdbtotxt", "yxtxttodb"]
)
UNASKED = frozenset(["yxquerydatabaseall", "yxblockreset", "yxblockpathreset"])

GOMOCUP_VALUES = {("rule", "2"): "4", ("max_node", "-1"): "0"}  # renju, and no limit
UNLIMITED_TURN_MS = 2_000_000  # the timeout_turn of the GUI's level "unlimited time"
MAX_HASH_SIZE = 24  # for the GUI's slider: 2 to this power, in KB
OPENING_SECONDS = 5  # the most for three stones of Swap2: the GUI gives no sign that the engine is thinking
QUIET_SECONDS = 0.1  # depths that end sooner are not shown, except the last
NO_MOVE = "-1,-1"  # the GUI waits for a move even after an error, and takes this as the end of the game


class Yixin(Gomocup):
    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        super().__init__(session, send)
        self._extended = False  # a `yx` command has come
        self._skipping: str | None = None  # the unsupported command whose further lines are due
        self._table_mb: int | None = None  # from hash_size
        self._analysing = False  # the search is that of yxnbest
        self._stale = False  # the GUI has changed its board since it asked for the search
        self._showing = False  # the lines of the depth that is being reported
        self._listings["yxboard"] = self._yxboard
        self._commands |= {
            "start": self._start_command,
            "yxshowinfo": self._show_info,
            "yxstop": lambda _: None,  # its effect has done the work
            "yxhashclear": lambda _: session.set_option("Clear Hash", ""),
            "yxshowforbid": self._show_forbidden,
            "yxnbest": self._nbest,
            "yxswap2step1": self._propose_opening,
            "yxswap2step2": lambda _: self._choose_colour(3, "SWAP1"),
            "yxswap2step3": lambda _: self._choose_colour(5, "SWAP2"),
        }

    # The Dialect interface

    def selects(self, line: str) -> bool:
        return first_word(line) == "yxshowinfo" or super().selects(line)

    def effect(self, line: str) -> Effect | None:
        effects = {"yxstop": self._stop_search, "start": self._abandon, "yxquerydatabaseall": self._on_query}
        return effects.get(first_word(line)) or super().effect(line)

    def run(self, line: str) -> None:
        command = first_word(line)
        if self._skipping and command != "end":
            if self._skipping in BEFORE_A_PATH or command == "done":
                self._skipping = None
        elif self._listing or not command.startswith("yx"):
            super().run(line)
        else:
            self._extended = True
            if command in self._commands or command in self._listings:
                super().run(line)
            else:
                self._skip(command)

    def refuse(self, line: str, message: str) -> None:
        """The GUI logs an error whenever it comes, so that of an INFO does not cost a move."""
        if self._skipping:
            self.run(line)
        elif self._extended and first_word(line) == "info":
            self.send(f"ERROR {message}")
        else:
            super().refuse(line, message)

    def _skip(self, command: str) -> None:
        if command in BEFORE_A_LISTING or command in BEFORE_A_PATH:
            self._skipping = command
        if command not in UNASKED:
            self.send(f"UNKNOWN {shorten(f'command {command}')}")

    # During a search

    def _abandon(self, search: Search) -> None:
        """The GUI has a new board. It does not always send yxstop, so a search without limit is stopped."""
        if self._extended and not search.clock.stopped:
            self._stale = True
            if self._is_unlimited():
                self._stop_search(search)

    def _is_unlimited(self) -> bool:
        """Whether the limits are those of the GUI's level "unlimited time"."""
        limits, cells = self._allowance, self.stones.width * self.stones.height
        has_depth = 0 < (limits.max_depth or 0) < cells
        return not (limits.max_node or has_depth) and (limits.timeout_turn or 0) >= UNLIMITED_TURN_MS

    def _on_query(self, search: Search) -> None:
        """A query follows each request for a move, but follows yxnbest only if the board has changed."""
        if self._analysing:
            self._abandon(search)

    # Commands

    def _start_command(self, text: str) -> None:
        if not self._extended:
            self._start(*parse_numbers(text, "START", "size") * 2)
            return
        sides = text.replace(",", " ").split()
        width, height = parse_numbers(
            ",".join(sides * 2 if len(sides) == 1 else sides), "START", "width,height"
        )
        stones = Stones(height, width)  # the GUI gives the row first, so our board is its transpose
        if self._stones and (self._stones.width, self._stones.height) == (stones.width, stones.height):
            self._stones = self._set_up(stones)  # START precedes most requests: keep the table and the clock
            self.send("OK")
        else:
            allowance = self._allowance
            self._start(stones.width, stones.height)
            self._allowance = allowance

    def _info(self, text: str) -> None:
        key, value = [*text.lower().split(None, 1), "", ""][:2]
        if not self._extended:
            super()._info(text)
        elif key == "hash_size":
            megabytes = max(parse_int(value, key, 0, self.session.option("Hash").high << 10) >> 10, 1)
            self.session.set_option("Hash", str(megabytes))
            self._table_mb = megabytes
            self.session.prepare()  # the first use of a large table is slow
        elif key == "time_increment":
            self._allowance = self._allowance.given(key, value)
        else:
            super()._info(f"{key} {GOMOCUP_VALUES.get((key, value), value)}")

    def _show_info(self, _: str) -> None:
        self.send(f"MESSAGE {self.engine_name}")
        self.send(f"MESSAGE INFO MAX_THREAD_NUM {self.session.option('Threads').high}")
        self.send(f"MESSAGE INFO MAX_HASH_SIZE {MAX_HASH_SIZE}")

    def _yxboard(self, lines: list[str]) -> None:
        self._stones = self._set_up(self.stones.from_board(lines))

    def _turn(self, text: str) -> None:
        if self._extended:
            self._stones = self.stones.with_last_stone(own=True)  # yxboard lists it as the opponent's
        super()._turn(text)

    def _show_forbidden(self, _: str) -> None:
        if self.session.astray:
            raise PositionError("the last board was refused")
        self.send(f"FORBID {''.join(f'{x:02}{y:02}' for x, y in self.stones.forbidden(self._rule()))}.")

    def _nbest(self, text: str) -> None:
        lines = parse_int(text, "yxnbest", 1, self.session.option("MultiPV").high)
        usual = self.session.value("MultiPV")
        self.session.set_option("MultiPV", str(lines))
        self._analysing = True
        try:
            self._move(self.stones)
        finally:
            self._analysing = False
            self.session.set_option("MultiPV", str(usual))

    def _propose_opening(self, _: str) -> None:
        self._set_up(Stones(self.stones.width, self.stones.height))
        self._begin_move()
        opening = self._opening(OPENING_SECONDS)
        lines = [f"MESSAGE SWAP2 MOVE{number} {x} {y}" for number, (x, y) in enumerate(opening, 1)]
        self._answer(self.stones.from_opening(list(map(format_spot, opening))).swapped(), "\n".join(lines))

    def _choose_colour(self, count: int, choice: str) -> None:
        """YES takes Black. After NO the GUI asks for White's move."""
        if len(self.stones.placed) != count:
            raise InputError(f"this step of Swap2 takes {count} stones, not {len(self.stones.placed)}")
        self._begin_move()
        takes_black = self._move_as_white(self.stones) is None
        self._answer(self.stones, f"MESSAGE SWAP2 {choice} {'YES' if takes_black else 'NO'}")

    # Searching

    def _move(self, stones: Stones) -> None:
        try:
            super()._move(stones)
        except GameOverError as error:
            if not self._extended:
                raise
            self.send(f"ERROR {error}\n{NO_MOVE}")

    def _begin_move(self) -> None:
        super()._begin_move()
        self._stale = self._showing = False

    def _hash_mb(self, option: int) -> int:
        return self._table_mb or super()._hash_mb(option)

    def _progress(self, report: Report, seconds: float) -> None:
        if not self._extended:
            super()._progress(report, seconds)
            return
        if report.line == 1:
            self._showing = seconds >= QUIET_SECONDS
        if self._showing:
            self._show_analysis(report, seconds)

    def _show_result(self, lines: list[Report], seconds: float) -> None:
        if not self._extended:
            super()._show_result(lines, seconds)
        elif not self._showing:
            for report in lines:
                self._show_analysis(report, seconds)

    def _show_analysis(self, report: Report, seconds: float) -> None:
        """Once stopped it marks nothing: after an undo, the marks would stay on the wrong board."""
        marks = [] if self._interrupted else yixin_analysis.marks(self.stones, report)
        is_ranked = self.session.value("MultiPV") != 1
        self.send("\n".join(marks + yixin_analysis.text(self.stones, report, seconds, is_ranked)))

    def _answer(self, stones: Stones, text: str) -> None:
        """The GUI would play the move of an abandoned yxnbest on its new board."""
        if not (self._analysing and self._stale and self._interrupted):
            super()._answer(stones, text)
