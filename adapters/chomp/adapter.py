"""Chomp's notation, options and board."""

import re
from collections.abc import Callable, Mapping, Sequence

from plyworks.adapters.chomp.guide import GUIDE
from plyworks.adapters.grid import draw_grid, format_square, parse_square
from plyworks.engines.chomp.best import DEFAULT_MEMORY_MB, Best
from plyworks.engines.chomp.rules import Chomp
from plyworks.engines.chomp.shapes import MAX_SIDE, decode, encode
from plyworks.engines.chomp.symmetry import Symmetry
from plyworks.engines.core.errors import IllegalMoveError, PositionError
from plyworks.engines.core.player import Player, RandomPlayer
from plyworks.engines.core.skill import SkillScale
from plyworks.protocol.adapter import Adapter, Cell, Point
from plyworks.protocol.option import Option


class ChompAdapter(Adapter[Chomp]):
    name = "chomp"
    title = "Chomp"
    sides = ("First", "Second")
    options = (
        Option("Rows", "spin", 6, 1, MAX_SIDE, changes_rules=True),
        Option("Columns", "spin", 7, 1, MAX_SIDE, changes_rules=True),
        Option("Solver Memory", "spin", DEFAULT_MEMORY_MB, 1, 1 << 20),
    )
    size_options = ("Rows", "Columns")
    opening_plies = 2
    pieces = ()  # squares are only there or not
    guide = GUIDE
    bench_positions = (
        "7,7,7,7,7,7 1",
        "26,26,26,26,26,26 1",
        "14,14,14,14,14,14,14,14,14,14,14,14,14 1",
        "20,17,17,12,9,9,7,5,4,4,3,2,2,2,1,1,1,1 2",
    )
    skill = SkillScale(300, ((0, -9), (4, -3), (7, 0), (11.5, 3), (17, 6), (20, 8.5)))
    bench_depth = 1

    def styles(self) -> Mapping[str, Callable[[], Player]]:
        return {
            "best": lambda: Best(lambda: int(self.values["Solver Memory"])),
            "symmetry": Symmetry,
            "random": RandomPlayer,
        }

    def start(self) -> Chomp:
        return Chomp(bytes([int(self.values["Columns"])] * int(self.values["Rows"])))

    def parse_position(self, text: str) -> Chomp:
        match = re.fullmatch(r"\s*([0-9]{1,2}(?:\s*,\s*[0-9]{1,2})*)\s+([12])\s*", text)
        if not match:
            raise PositionError(
                "a position is its row lengths (0 to 26) joined by commas, then the player to move, 1 or 2"
            )
        return Chomp(bytes(map(int, match[1].split(","))), int(match[2]) - 1)

    def format_position(self, game: Chomp) -> str:
        return f"{','.join(map(str, game.shape()))} {game.turn + 1}"

    def parse_move(self, game: Chomp, text: str) -> int:
        column, row = parse_square(text, self.width(game), len(game.first_shape))
        if column >= game.shape()[row]:
            raise IllegalMoveError(f"{text} has been eaten")
        return encode(column, row)

    def format_move(self, move: int) -> str:
        return format_square(Point(*decode(move)))

    def cells(self, game: Chomp) -> list[list[Cell]]:
        kinds = {"#": Cell(), "X": Cell(label="X"), ".": Cell(present=False)}
        return [[kinds[mark] for mark in row] for row in self.marks(game)]

    def position_of(self, cells: Sequence[Sequence[Cell]], turn: int) -> str:
        lengths = (sum(cell.present for cell in row) for row in reversed(cells))
        return f"{','.join(map(str, lengths))} {turn + 1}"

    def draw(self, game: Chomp) -> str:
        return draw_grid(self.marks(game))

    def clicks(self, move: int) -> tuple[Point, ...]:
        return (Point(*decode(move)),)

    def ending(self, game: Chomp) -> str:
        return f"{self.sides[1 - game.turn]} ate the poison"

    def objection(self, game: Chomp, clicks: Sequence[Point]) -> str:
        return f"{format_square(clicks[0])} has been eaten" if len(clicks) == 1 else "a move is one square"

    def width(self, game: Chomp) -> int:
        return max(game.first_shape[0], int(self.values["Columns"]))

    def marks(self, game: Chomp) -> list[str]:
        """Rows from the top: `#` for a square, `X` for the poison and `.` for what is eaten."""
        rows = [("#" * length).ljust(self.width(game), ".") for length in game.shape()]
        rows[0] = rows[0].replace("#", "X", 1)
        return rows[::-1]


ADAPTER = ChompAdapter
