"""One search: what a host asks for, and the handle by which it is interrupted."""

from collections.abc import Callable
from math import inf
from threading import Event
from typing import NamedTuple

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits
from plyworks.engines.core.timeman import allot


class Request(NamedTuple):
    """Times are the mover's, in seconds. The tightest limit holds; with none, a move takes `Move Time`."""

    limits: Limits = Limits()
    move_time: float | None = None
    remaining: float | None = None  # on the clock; may be negative
    increment: float = 0.0
    moves_to_go: int | None = None
    infinite: bool = False  # the move is held back until a stop
    ponder: bool = False  # the move is held back, and the clock waits, until a stop or a ponder hit
    past_draws: bool = False  # a draw by repetition or move count does not end the game

    @property
    def is_game_clock(self) -> bool:
        return self.remaining is not None and not self.infinite

    def time_limits(self, default: float, overhead: float) -> tuple[float, float]:
        """The soft and hard limits."""
        if self.infinite:
            return inf, inf
        soft = hard = inf
        move_time = self.move_time
        if self.remaining is not None:
            soft, hard = allot(self.remaining, max(self.increment, 0.0), self.moves_to_go, overhead)
        elif move_time is None and (self.limits.depth, self.limits.nodes, self.limits.mate) == (None,) * 3:
            move_time = default
        if move_time is not None:
            hard = min(hard, max(move_time - overhead, move_time / 2, 0.0))
        return min(soft, hard), hard


class Choice(NamedTuple):
    move: int | None  # None where the game is over
    reply: int | None = None  # the move to ponder on


class Search:
    """A running search, perft or bench. Any thread may interrupt it."""

    def __init__(self, clock: Clock, infinite: bool = False) -> None:
        self.clock = clock
        self._infinite = infinite
        self._free = Event()
        if not self._is_open_ended():
            self._free.set()

    def stop(self) -> None:
        self.clock.stop()
        self._free.set()

    def release(self) -> None:
        """Stops a search that would never end by itself."""
        if self._is_open_ended():
            self.stop()

    def ponderhit(self) -> None:
        if self.clock.pondering:
            self.clock.ponderhit()
            if not self._infinite:
                self._free.set()

    def wait(self) -> None:
        """Returns when the move may be given."""
        self._free.wait()

    def _is_open_ended(self) -> bool:
        return self._infinite or self.clock.pondering


Effect = Callable[[Search], None]  # what a command does to the searches before it, such as `Search.stop`
