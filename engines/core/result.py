"""How a game stands."""

from enum import StrEnum


class Result(StrEnum):
    NONE = "none"
    P1_WIN = "p1win"
    P2_WIN = "p2win"
    DRAW = "draw"
