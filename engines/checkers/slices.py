"""The slices into which endgame tables are cut: one for each count of pieces."""

from itertools import product
from math import comb
from typing import NamedTuple

MOST_PIECES = 6


class Material(NamedTuple):
    """The pieces of the side to move, then of the other side."""

    kings: int
    men: int
    foe_kings: int
    foe_men: int

    @property
    def name(self) -> str:
        return f"{'K' * self.kings}{'M' * self.men}v{'K' * self.foe_kings}{'M' * self.foe_men}"

    @property
    def size(self) -> int:
        """The entries in its table. Those that put two men on one square are unused."""
        return comb(28, self.men) * comb(28, self.foe_men) * self.king_placings

    @property
    def king_placings(self) -> int:
        """For each placing of the men."""
        free = 32 - self.men - self.foe_men
        return comb(free, self.kings) * comb(free - self.kings, self.foe_kings)

    def swapped(self) -> "Material":
        """The same pieces with the other side to move."""
        return Material(self.foe_kings, self.foe_men, self.kings, self.men)

    def leads_to(self, other: "Material") -> bool:
        """Whether captures and crownings can turn these pieces into those, with either side to move."""
        return any(
            other.men <= side.men
            and other.foe_men <= side.foe_men
            and other.kings + other.men <= side.kings + side.men
            and other.foe_kings + other.foe_men <= side.foe_kings + side.foe_men
            for side in (self, self.swapped())
        )


def materials(most_pieces: int) -> list[Material]:
    """Every slice, after all those that a capture or a crowning leads to."""
    counts = (Material(*numbers) for numbers in product(range(most_pieces), repeat=4))
    slices = [m for m in counts if m.kings + m.men and m.foe_kings + m.foe_men and sum(m) <= most_pieces]
    return sorted(slices, key=lambda m: (sum(m), m.men + m.foe_men))
