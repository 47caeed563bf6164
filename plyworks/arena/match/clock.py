"""The two clocks of one game."""

from collections.abc import Sequence

from plyworks.arena.match.settings import Control
from plyworks.protocol.client import Go


class Clocks:
    def __init__(self, controls: Sequence[Control]) -> None:
        self.controls = controls  # of p1 and p2
        self.left = [control.base or 0.0 for control in controls]
        self.moves = [0, 0]

    def limits(self, side: int) -> Go:
        own = self.controls[side]
        if own.base is None:
            return Go(movetime=own.movetime, depth=own.depth, nodes=own.nodes)
        # An opponent without a clock is shown with the mover's.
        p1, p2 = (side if self.controls[index].base is None else index for index in (0, 1))
        return Go(
            movetime=own.movetime,
            clocks=(max(self.left[p1], 0.001), max(self.left[p2], 0.001)),  # some engines take 0 for no limit
            increments=(self.controls[p1].increment, self.controls[p2].increment),
            moves_to_go=own.period and own.period - self.moves[side] % own.period,
            depth=own.depth,
            nodes=own.nodes,
        )

    def allowance(self, side: int) -> float | None:
        """The seconds that the next move may take, if it is timed."""
        own = self.controls[side]
        limits = [own.movetime, None if own.base is None else self.left[side]]
        return min((limit for limit in limits if limit is not None), default=None)

    def charge(self, side: int, seconds: float) -> None:
        """An overdraft stays on the clock, so that the margin cannot be spent twice."""
        own = self.controls[side]
        self.moves[side] += 1
        self.left[side] += own.increment - seconds
        if own.base and own.period and self.moves[side] % own.period == 0:
            self.left[side] += own.base
