"""A searched line of play."""

from typing import NamedTuple


class Line(NamedTuple):
    pv: tuple[int, ...]
    score: int
    mate: int | None  # plies to a proved win, or if negative to a proved loss
    depth: int
    is_shortest: bool = False  # there is provably no quicker win

    def wins_within(self, plies: int | None) -> bool:
        return plies is not None and self.mate is not None and 0 < self.mate <= plies
