"""A checked position, in the square numbers 1 to 32."""

from dataclasses import dataclass

from plyworks.engines.core.errors import PositionError

SQUARES = range(1, 33)


@dataclass(frozen=True)
class Position:
    black: frozenset[int]
    white: frozenset[int]
    kings: frozenset[int] = frozenset()
    turn: int = 0  # 0 for Black

    def __post_init__(self) -> None:
        faults = {
            "is off the board: squares run from 1 to 32": (self.black | self.white).difference(SQUARES),
            "holds two pieces": self.black & self.white,
            "holds a king of neither side": self.kings - self.black - self.white,
            "holds a black man, which would be a king there": self.black.intersection(SQUARES[-4:])
            - self.kings,
            "holds a white man, which would be a king there": self.white.intersection(SQUARES[:4])
            - self.kings,
        }
        for fault, squares in faults.items():
            if squares:
                raise PositionError(f"square {min(squares)} {fault}")
        if self.turn not in (0, 1):
            raise PositionError("the side to move must be Black or White")


START = Position(frozenset(SQUARES[:12]), frozenset(SQUARES[-12:]))
