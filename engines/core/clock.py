"""The stop flag and time limits of one search."""

from cython import bint, cclass, cfunc, double, exceptval, nogil
from cython.cimports.cpython.time import perf_counter  # `monotonic` can tick in 15.6 ms on Windows


@cclass
class Clock:
    """Starts when made. Any thread may stop it or change its limits.

    A search aims to use `soft` seconds and must end by `hard`. Neither applies while pondering.
    Time saved is of use only on a game clock, so only then may a search end early without a proof.
    """

    def __init__(
        self,
        soft: double = float("inf"),
        hard: double = float("inf"),
        pondering: bint = False,
        is_game_clock: bint = False,
    ) -> None:
        self.stopped = False
        self.pondering = pondering
        self.is_game_clock = is_game_clock
        self.started = self.charged_from = perf_counter()
        self.set_limits(soft, hard)

    def set_limits(self, soft: double, hard: double) -> None:
        self.soft = min(soft, hard)
        self.hard = hard

    def stop(self) -> None:
        self.stopped = True

    def ponderhit(self) -> None:
        """The limits apply from now."""
        self.charged_from = perf_counter()
        self.pondering = False

    def elapsed(self) -> float:
        """Seconds since the start, pondering included."""
        return perf_counter() - self.started

    def is_past(self, seconds: double) -> bool:
        """`past`, for Python callers."""
        return self.past(seconds)

    @cfunc
    @nogil
    @exceptval(check=False)
    def past(self, seconds: double) -> bint:
        """Whether the search is stopped, or has been charged this many seconds or its hard limit."""
        if self.stopped:
            return True
        return not self.pondering and perf_counter() - self.charged_from >= min(seconds, self.hard)

    @cfunc
    @nogil
    @exceptval(check=False)
    def expired(self) -> bint:
        """Whether the search must end now. It costs about 30 ns."""
        return self.past(self.hard)
