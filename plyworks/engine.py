"""Searches: what every engine offers, and our own in this process."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Lock
from typing import Self

from plyworks.adapters import registry
from plyworks.board import Board
from plyworks.engines.core.errors import GameOverError, LimitError, PositionError
from plyworks.engines.core.player import Limits, Report
from plyworks.protocol.client import Go
from plyworks.protocol.go import MAX_DEPTH
from plyworks.protocol.search import Choice, Request, Search
from plyworks.protocol.session import Session
from plyworks.rules import Setting, known_game, merged, quoted, spelled

MOST_SECONDS, MOST_NODES = 10**7, 10**18


@dataclass(frozen=True)
class Analysis:
    """What a search found. Scores are for the side to move."""

    move: str
    pv: tuple[str, ...] = ()  # the best line; below full strength `move` may differ from its first
    score: int | None = None  # 100 is about a pawn; None with `mate`, or from a style that has no score
    mate: int | None = None  # plies to a proved win, or if negative to a proved loss
    bound: str = ""  # "lower" or "upper" where the score or the distance is only a bound
    depth: int | None = None
    nodes: int | None = None
    reason: str = ""
    others: tuple["Analysis", ...] = ()  # the next best moves, under MultiPV


class Searcher(ABC):
    """An engine for one game. It searches one board at a time, under that board's rules."""

    def __init__(self, game: str) -> None:
        self.game = known_game(game)
        self._lock = Lock()

    def search(
        self, board: Board, *, time: float | None = None, depth: int | None = None, nodes: int | None = None
    ) -> Analysis:
        """Searches until the first limit, and plays nothing. `time` is in seconds."""
        if not isinstance(board, Board) or board.game != self.game:
            given = f"one of {board.game}" if isinstance(board, Board) else quoted(board)
            raise PositionError(f"this engine takes a Board of {self.game}, not {given}")
        _check_limit("time", time, (int, float), MOST_SECONDS)
        _check_limit("depth", depth, (int,), MAX_DEPTH)
        _check_limit("nodes", nodes, (int,), MOST_NODES)
        if board.is_game_over():
            raise GameOverError(f"the game is over. {board.status()}")
        with self._lock:
            move, lines = self._search(board, Go(movetime=time, depth=depth, nodes=nodes))
        others = tuple(lines[rank] for rank in sorted(lines) if rank != 1)
        return replace(lines.get(1, Analysis(move)), move=move, others=others)

    def close(self) -> None:  # noqa: B027
        """Ends the engine's process, if it has one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    @abstractmethod
    def new_game(self) -> None:
        """Forgets earlier searches."""

    @abstractmethod
    def configure(self, options: Mapping[str, Setting] | None = None, **more: Setting) -> None:
        """Sets options in order: `configure(skill_level=3)`."""

    @abstractmethod
    def _search(self, board: Board, limits: Go) -> tuple[str, dict[int, Analysis]]:
        """The move, and the last report of each MultiPV rank."""


def _check_limit(name: str, value: float | None, kinds: tuple[type, ...], most: int) -> None:
    if value is not None and not (isinstance(value, kinds) and 0 < value <= most):
        raise LimitError(f"{name} is a {'whole ' * (float not in kinds)}number above 0, up to {most:,}")


class Engine(Searcher):
    """Our engine, in this process. With no limit a search takes `Move Time`."""

    def __init__(
        self, game: str = "chess", options: Mapping[str, Setting] | None = None, **more: Setting
    ) -> None:
        super().__init__(game)
        self._session = Session(registry.load(game))
        self.configure(options, **more)

    def configure(self, options: Mapping[str, Setting] | None = None, **more: Setting) -> None:
        names = [option.name for option in self._session.options if not option.changes_rules]
        with self._lock:
            for name, text in spelled(merged(options, more), names, f"the {self.game} engine").items():
                self._session.set_option(name, text)

    def new_game(self) -> None:
        with self._lock:
            self._session.new_game()

    def _search(self, board: Board, limits: Go) -> tuple[str, dict[int, Analysis]]:
        session, record = self._session, board.record()
        for name, text in record.options.items():
            if text != session.option(name).format(session.value(name)):
                session.set_option(name, text)
        session.set_position(record.position, record.moves)
        session.prepare()
        reports: dict[int, Report] = {}
        move = self._run(Request(Limits(limits.depth, limits.nodes), limits.movetime), reports).move
        assert move is not None
        lines = {rank: self._analysis(report) for rank, report in reports.items()}
        return session.adapter.format_move(move), lines

    def _run(self, request: Request, reports: dict[int, Report]) -> Choice:
        """Compiled code does not see Ctrl-C, so it searches on a thread while this one waits."""

        def keep(report: Report, seconds: float) -> None:
            if report.error:
                warnings.warn(report.error, RuntimeWarning, stacklevel=1)
            elif report.pv:
                reports[report.line] = report

        inbox = self._session.inbox
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self._session.search, request, keep).result()
            finally:
                inbox.put(pool.shutdown, Search.stop)
                pool.shutdown()
                inbox.take()

    def _analysis(self, report: Report) -> Analysis:
        pv = tuple(map(self._session.adapter.format_move, report.pv))
        score = report.score if report.scored and report.mate is None else None
        return Analysis(
            pv[0], pv, score, report.mate, report.bound or "", report.depth, report.nodes, report.reason
        )
