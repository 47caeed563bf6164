"""The order of commands: each runs in its turn, and some reach a search that is ahead of them."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from math import inf
from queue import SimpleQueue
from threading import Lock

from plyworks.protocol.search import Effect, Search

Action = Callable[[], None]


class Inbox:
    """One thread puts commands in. Another takes them out and runs them, searches included."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[int, Action, Effect | None, bool]] = SimpleQueue()
        self._numbers = count()
        self._lock = Lock()
        self._search: Search | None = None
        self._effects: dict[Effect, deque[int]] = {}  # the numbers of the waiting commands that have each
        self._pings: deque[tuple[int, Action]] = deque()  # not yet answered

    def put(self, action: Action, effect: Effect | None = None) -> None:
        """Queues a command. Its effect reaches every search that runs between now and its turn."""
        with self._lock:
            number = next(self._numbers)
            if effect:
                self._effects.setdefault(effect, deque()).append(number)
                if self._search:
                    effect(self._search)
            self._queue.put((number, action, effect, False))

    def put_ping(self, action: Action, answer: Action) -> None:
        """Queues a command that does not wait for a search: there `answer` takes the place of `action`."""
        with self._lock:
            number = next(self._numbers)
            self._pings.append((number, answer))
            self._answer_pings(inf)
            if self._pings:
                self._queue.put((number, action, None, True))

    def take(self) -> Action:
        """Waits for the next command."""
        while True:
            number, action, effect, is_ping = self._queue.get()
            with self._lock:
                if effect:
                    self._effects[effect].popleft()
                    if not self._effects[effect]:
                        del self._effects[effect]
                if not is_ping:
                    return action
                if self._pings and self._pings[0][0] == number:
                    self._pings.popleft()
                    return action

    @contextmanager
    def running(self, search: Search) -> Iterator[None]:
        """Exposes a search to later commands, starting with those that came before it began."""
        with self._lock:
            self._search = search
            for effect, numbers in sorted(self._effects.items(), key=lambda item: item[1][0]):
                self._answer_pings(numbers[0])
                effect(search)
            self._answer_pings(inf)
        try:
            yield
        finally:
            with self._lock:
                self._search = None

    def _answer_pings(self, before: float) -> None:
        # After a stop a ping waits: hosts take its answer to mean that the move has been sent.
        while self._search and not self._search.clock.stopped and self._pings and self._pings[0][0] < before:
            self._pings.popleft()[1]()
