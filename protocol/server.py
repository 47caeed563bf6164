"""Carries lines to the dialect that the host speaks."""

from collections.abc import Iterable, Sequence
from functools import partial
from threading import Thread

from plyworks.engines.core.errors import InputError
from plyworks.protocol.dialect import Dialect
from plyworks.protocol.lines import MAX_LINE, shorten
from plyworks.protocol.search import Search


class Server:
    """The dialects share one session. Until one is chosen, the first runs the lines that it knows."""

    def __init__(self, dialects: Sequence[Dialect], chosen: Dialect | None = None) -> None:
        self._dialects = dialects
        self._chosen = chosen
        self._inbox = dialects[0].session.inbox
        self._finished = False

    @property
    def refusals(self) -> int:
        return sum(dialect.faults for dialect in self._dialects)

    def dialect_for(self, line: str) -> Dialect | None:
        """The dialect that takes the line, or None if it is to be ignored."""
        if self._chosen is None:
            self._chosen = next((dialect for dialect in self._dialects if dialect.selects(line)), None)
        if self._chosen is None and self._dialects[0].knows(line):
            return self._dialects[0]
        return self._chosen

    def serve(self, lines: Iterable[tuple[str, bool]]) -> None:
        """Runs commands on this thread, and reads them on another, until they end or one quits."""
        Thread(target=self._read, args=(lines,), daemon=True).start()
        while not self._finished:
            self._inbox.take()()

    def _read(self, lines: Iterable[tuple[str, bool]]) -> None:
        try:
            for line, whole in lines:
                if dialect := self.dialect_for(line):
                    self._queue(dialect, line, whole)
        except OSError:
            pass  # unreadable input has ended
        finally:
            self._inbox.put(self._finish, Search.release)

    def _queue(self, dialect: Dialect, line: str, whole: bool) -> None:
        action = partial(self._run, dialect, line, whole)
        if answer := dialect.pings.get(line.lower()):
            self._inbox.put_ping(action, partial(dialect.send, answer))
        else:
            self._inbox.put(action, dialect.effect(line))

    def _finish(self) -> None:
        self._finished = True

    def _run(self, dialect: Dialect, line: str, whole: bool) -> None:
        try:
            if not whole:
                raise InputError(f"a line is limited to {MAX_LINE >> 20} MiB")
            dialect.run(line)
        except Exception as error:  # whatever went wrong, the host is waiting for an answer
            dialect.faults += 1
            dialect.refuse(line, describe(error))
        self._finished = dialect.finished


def describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return shorten(str(error)) or "out of memory"
    return shorten(str(error) if isinstance(error, InputError) else f"internal fault: {error!r}")
