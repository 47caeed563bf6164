"""The Dialect interface: one protocol's words. A dialect parses and prints; the session does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from plyworks.engines.core.errors import InputError
from plyworks.protocol import VERSION
from plyworks.protocol.search import Effect
from plyworks.protocol.session import Session


class Dialect(ABC):
    """Lines come stripped and never blank. `selects` and `effect` are asked on the input thread."""

    name: ClassVar[str]  # for --protocol
    forced_by_name: ClassVar[bool] = False  # the name as the only argument is like --protocol
    pings: ClassVar[Mapping[str, str]] = {}  # lines with the answer that they get at once during a search

    def __init__(self, session: Session, send: Callable[[str], None]) -> None:
        self.session = session
        self.send = send  # writes whole lines, from any thread
        self.finished = False  # set it to end the process after this command
        self.faults = 0  # lines that were refused, in whole or in part

    @property
    def engine_name(self) -> str:
        return f"Plyworks {self.session.adapter.title} {VERSION}"

    @abstractmethod
    def selects(self, line: str) -> bool:
        """Whether this line, before a protocol is chosen, chooses this one."""

    def knows(self, line: str) -> bool:
        """Whether the line runs before a protocol is chosen. Only an engine's first dialect is asked."""
        return False

    def effect(self, line: str) -> Effect | None:
        """What the line does, ahead of its turn, to each search asked for before it. It still gets its turn.

        Neither this nor the effect may raise.
        """
        return None

    @abstractmethod
    def run(self, line: str) -> None:
        """Carries out a line in its turn. An InputError goes to `refuse`."""

    @abstractmethod
    def refuse(self, line: str, message: str) -> None:
        """Answers a line that failed, or the start of one that was too long. The message is one line."""


def first_word(line: str) -> str:
    return line.split(None, 1)[0].lower()


def parse_int(text: str, what: str, low: int = -(2**62), high: int = 2**62) -> int:
    """A whole number, which is an error below `low` and is cut down to `high`."""
    try:
        number = int(text)
    except ValueError:
        raise InputError(f"{what} takes a whole number, not '{text}'") from None
    if number < low:
        raise InputError(f"{what} must be at least {low}, not {text}")
    return min(number, high)
