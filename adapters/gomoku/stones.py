"""A board as Gomocup describes it: our stones and the opponent's, at x,y from the top left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from plyworks.engines.core.errors import InputError, PositionError
from plyworks.engines.core.result import Result
from plyworks.engines.gomoku.coordinates import cell_of, move_at
from plyworks.engines.gomoku.game import Gomoku
from plyworks.engines.gomoku.variant import Rule

Spot = tuple[int, int]


def parse_numbers(text: str, command: str, form: str) -> list[int]:
    """Whole numbers joined by commas, as many as `form` names."""
    parts = [part.strip() for part in text.split(",", 3)]
    if len(parts) != form.count(",") + 1 or not all(part.isdecimal() and len(part) < 10 for part in parts):
        raise InputError(f"{command} takes {form}, not '{text}'")
    return list(map(int, parts))


def format_spot(spot: Spot) -> str:
    return f"{spot[0]},{spot[1]}"


@dataclass(frozen=True)
class Stones:
    width: int
    height: int
    placed: Mapping[Spot, bool] = field(default_factory=dict)  # whether each is ours, in the order given

    def with_stone(self, spot: Spot, own: bool) -> "Stones":
        x, y = spot
        if x >= self.width or y >= self.height:
            raise PositionError(f"{x},{y} is off the board")
        if spot in self.placed:
            raise PositionError(f"{x},{y} is taken")
        return replace(self, placed={**self.placed, spot: own})

    def without(self, spot: Spot) -> "Stones":
        if spot not in self.placed:
            raise PositionError(f"{spot[0]},{spot[1]} has no stone")
        return replace(self, placed={other: own for other, own in self.placed.items() if other != spot})

    def swapped(self) -> "Stones":
        return replace(self, placed={spot: not own for spot, own in self.placed.items()})

    def with_last_stone(self, own: bool) -> "Stones":
        """The same position, with the sides swapped if the last stone is the other's."""
        return self if next(reversed([*self.placed.values()]), own) == own else self.swapped()

    def from_board(self, lines: Sequence[str]) -> "Stones":
        """The stones that the lines of BOARD list."""
        stones = Stones(self.width, self.height)
        for line in lines:
            x, y, owner = parse_numbers(line, "a line of BOARD", "x,y,owner")
            if owner not in (1, 2):
                raise PositionError(f"the owner of {x},{y} must be 1 or 2, not {owner}")
            stones = stones.with_stone((x, y), owner == 1)
        return stones

    def from_opening(self, lines: Sequence[str]) -> "Stones":
        """The stones that the lines of SWAP2BOARD list, with White's as ours."""
        if len(lines) not in (0, 3, 5):
            raise PositionError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(lines)}")
        stones = Stones(self.width, self.height)
        for index, line in enumerate(lines):
            x, y = parse_numbers(line, "a line of SWAP2BOARD", "x,y")
            stones = stones.with_stone((x, y), index % 2 == 1)
        return stones

    def our_side(self) -> int:
        """0 for Black. The counts tell; where they fit no game, the first stone is Black's."""
        lead = len(self.placed) - 2 * sum(self.placed.values())
        return lead if lead in (0, 1) else int(not next(iter(self.placed.values())))

    def game(self, rule: Rule) -> Gomoku:
        """The position with us to move."""
        return self.game_as(self.our_side(), rule)

    def game_as(self, side: int, rule: Rule) -> Gomoku:
        stones = [
            (move_at(x, self.height - 1 - y), side if own else 1 - side)
            for (x, y), own in self.placed.items()
        ]
        return Gomoku(self.width, self.height, rule, stones, side)

    def forbidden(self, rule: Rule) -> list[Spot]:
        """The empty points that the rule bars Black from, whoever is to move. The first stone is Black's."""
        if not self.placed:
            return []
        game = (self if next(iter(self.placed.values())) else self.swapped()).game_as(0, rule)
        if game.result() in (Result.P1_WIN, Result.P2_WIN):
            return []
        allowed = set(map(self.spot_of, game.moves())).union(self.placed)
        return [spot for spot in product(range(self.width), range(self.height)) if spot not in allowed]

    def spot_of(self, move: int) -> Spot:
        column, row = cell_of(move)
        return column, self.height - 1 - row
