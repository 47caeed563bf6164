"""The two clocks of a game in the terminal."""

import re
from time import monotonic

from plyworks.adapters.records import Node
from plyworks.engines.core.errors import InputError

FORM = r"([0-9]{1,3}(?:\.[0-9]{1,4})?)(?:\+([0-9]{1,3}(?:\.[0-9]{1,3})?))?"


class GameClock:
    """Each position keeps the times at which it was reached, so taking a move back returns its time."""

    def __init__(self, text: str) -> None:
        found = re.fullmatch(FORM, text.replace(" ", ""))
        if not found or not float(found[1]):
            raise InputError(f"a clock is MINUTES or MINUTES+SECONDS, such as 5+3, not '{text}'")
        self.base, self.increment = 60 * float(found[1]), float(found[2] or 0)
        self._times: dict[Node, list[float]] = {}
        self._left = [self.base, self.base]
        self._turn: int | None = None
        self._since = 0.0

    def start(self, node: Node, turn: int | None) -> None:
        """Runs a side's clock from a position's times; with None, neither."""
        self._left = self._times.setdefault(node, [self.base, self.base]).copy()
        self._turn, self._since = turn, monotonic()

    def left(self, side: int) -> float:
        return max(self._left[side] - (monotonic() - self._since) * (side == self._turn), 0.0)

    def press(self, side: int, node: Node) -> None:
        """The side has moved to this position."""
        self._times[node] = [self.left(each) + self.increment * (each == side) for each in (0, 1)]
        node.set_clock(round(self._times[node][side], 1))

    def __str__(self) -> str:
        return " ".join("{}:{:02}".format(*divmod(round(self.left(side)), 60)) for side in (0, 1))
