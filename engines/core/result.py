"""How a game stands."""

from enum import StrEnum


class Result(StrEnum):
    NONE = "none"
    P1_WIN = "p1win"
    P2_WIN = "p2win"
    DRAW = "draw"

    def points(self, side: int) -> float:
        """What a finished game gives p1 (side 0) or p2."""
        return 0.5 if self is Result.DRAW else float((self is Result.P1_WIN) == (side == 0))
