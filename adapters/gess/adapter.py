"""Gess, as the protocols and the arena see it."""

from collections.abc import Callable, Mapping, Sequence

from plyworks.adapters.gess import bench, notation
from plyworks.adapters.gess.guide import GUIDE
from plyworks.adapters.grid import draw_grid, format_cells, format_square, grid_cells
from plyworks.engines.core.player import Player, RandomPlayer
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import SkillScale
from plyworks.engines.gess.best import PARAMETERS, Best
from plyworks.engines.gess.coordinates import MARGINS, move_ends
from plyworks.engines.gess.game import Gess
from plyworks.engines.gess.naive import Naive
from plyworks.protocol.adapter import Adapter, Cell, Point
from plyworks.protocol.option import Option


class GessAdapter(Adapter[Gess]):
    name = "gess"
    title = "Gess"
    sides = ("Black", "White")
    options = (Option("Rule", "combo", "mid", choices=tuple(MARGINS), changes_rules=True),)
    pieces = (Cell(0), Cell(1))
    guide = GUIDE
    bench_positions = bench.POSITIONS
    parameters = PARAMETERS
    skill = SkillScale(400, ((0, -4), (11, 6), (14, 10.5), (20, 20)))
    bench_depth = 9

    def styles(self) -> Mapping[str, Callable[[], Player]]:
        return {"best": Best, "naive": Naive, "random": RandomPlayer}

    def start(self) -> Gess:
        return self.parse_position(notation.START)

    def parse_position(self, text: str) -> Gess:
        return notation.parse_position(text, str(self.values["Rule"]))

    def format_position(self, game: Gess) -> str:
        return notation.format_position(game)

    def parse_move(self, game: Gess, text: str) -> int:
        return notation.parse_move(game, text)

    def format_move(self, move: int) -> str:
        return notation.format_move(move)

    def cells(self, game: Gess) -> list[list[Cell]]:
        return grid_cells(notation.board_rows(game, "+"))  # a centre may stand on the border

    def position_of(self, cells: Sequence[Sequence[Cell]], turn: int) -> str:
        return format_cells([row[1:-1] for row in cells[1:-1]], turn)

    def draw(self, game: Gess) -> str:
        lines = [draw_grid(notation.board_rows(game, "+"))]
        for side, name in enumerate(self.sides):
            lines.append(f"{name}'s rings: {' '.join(map(format_square, self.rings(game, side))) or 'none'}")
        return "\n".join(lines)

    def clicks(self, move: int) -> tuple[Point, ...]:
        return tuple(Point(*end) for end in move_ends(move))

    def ending(self, game: Gess) -> str:
        if (result := game.result()) is not Result.DRAW:
            return f"{self.sides[result is Result.P1_WIN]}'s last ring is broken"
        return "threefold repetition" if game.countdown > 0 else "50 moves each without a stone removed"

    def objection(self, game: Gess, clicks: Sequence[Point]) -> str:
        return notation.objection(game, *clicks) if len(clicks) < 3 else "a move is two centres"

    def rings(self, game: Gess, side: int) -> list[Point]:
        """The centres of p1's rings (side 0) or p2's."""
        return [Point(*centre) for centre in game.rings(side == 1)]


ADAPTER = GessAdapter
