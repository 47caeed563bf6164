"""Squava's notation, options and board."""

from collections.abc import Callable, Mapping

from plyworks.adapters.grid import (
    draw_grid,
    format_grid,
    format_square,
    grid_cells,
    grid_stones,
    parse_grid,
    parse_square,
)
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.errors import IllegalMoveError, PositionError
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Player, RandomPlayer
from plyworks.protocol.adapter import Adapter, Cell, Point
from plyworks.protocol.option import Option
from tests.toy.rules import Squava

SIZES = range(3, 8)


class SquavaAdapter(Adapter[Squava]):
    name = "toy"
    title = "Squava"
    sides = ("Black", "White")
    options = tuple(
        Option(name, "spin", 5, SIZES[0], SIZES[-1], changes_rules=True) for name in ("Rows", "Columns")
    )
    size_options = ("Rows", "Columns")
    bench_positions = ("5/5/5/5/5 b", "4/1bw1/1wb1/4 b")
    bench_depth = 5

    def styles(self) -> Mapping[str, Callable[[], Player]]:
        return {"best": lambda: AlphaBeta(SearchParameters()), "random": RandomPlayer}

    def start(self) -> Squava:
        return Squava(int(self.values["Rows"]), int(self.values["Columns"]))

    def parse_position(self, text: str) -> Squava:
        rows, side = parse_grid(text)
        if len(rows) not in SIZES or len(rows[0]) not in SIZES:
            raise PositionError(f"a board has {SIZES[0]} to {SIZES[-1]} rows and columns")
        black, white = (sum(1 << 8 * y + x for x, y in grid_stones(rows, stone)) for stone in "bw")
        return Squava(len(rows), len(rows[0]), black, white, "bw".index(side))

    def format_position(self, game: Squava) -> str:
        return format_grid(self._rows(game), "bw"[game.turn])

    def parse_move(self, game: Squava, text: str) -> int:
        column, row = parse_square(text, game.columns, game.rows)
        if 8 * row + column + 1 not in game.moves():
            raise IllegalMoveError(f"{text} is taken, or the game is over")
        return 8 * row + column + 1

    def format_move(self, move: int) -> str:
        return format_square(*self.clicks(move))

    def cells(self, game: Squava) -> list[list[Cell]]:
        return grid_cells(self._rows(game))

    def draw(self, game: Squava) -> str:
        return draw_grid(self._rows(game))

    def clicks(self, move: int) -> tuple[Point, ...]:
        return (Point((move - 1) % 8, (move - 1) // 8),)

    def _rows(self, game: Squava) -> list[str]:
        black, white = (game.theirs, game.mine) if game.turn else (game.mine, game.theirs)
        bits = [range(8 * row, 8 * row + game.columns) for row in reversed(range(game.rows))]
        return ["".join(".bw"[(black >> bit & 1) + 2 * (white >> bit & 1)] for bit in row) for row in bits]


ADAPTER = SquavaAdapter
