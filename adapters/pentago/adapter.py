"""Pentago Swap's notation and board."""

from collections.abc import Callable, Mapping, Sequence

from plyworks.adapters.grid import (
    format_cells,
    format_grid,
    format_square,
    grid_cells,
    grid_stones,
    parse_grid,
    parse_square,
)
from plyworks.adapters.pentago.guide import GUIDE
from plyworks.engines.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from plyworks.engines.core.player import Player, RandomPlayer
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import SkillScale
from plyworks.engines.pentago.best import PARAMETERS, Best
from plyworks.engines.pentago.coordinates import SIZE, cell_at, decode, encode, lines_of_five, place_of
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.mcts import Mcts
from plyworks.protocol.adapter import Adapter, Cell, Point
from plyworks.protocol.option import Option

QUADRANTS = ("tl", "tr", "bl", "br")
STONES = "wb"  # p1's and p2's
CENTRE = 4  # of a quadrant's nine cells
READING_ORDER = [[cell_at(row, column) for column in range(SIZE)] for row in range(SIZE)]


class PentagoAdapter(Adapter[Pentago]):
    name = "pentago"
    title = "Pentago Swap"
    sides = ("White", "Black")
    score_scale = 200
    pieces = (Cell(0), Cell(1))
    guide = GUIDE
    move_part = "[a-z] ?[0-9]+|[tb][lr]"
    options = (Option("OwnBook", "check", True),)
    bench_positions = (
        "6/6/6/6/6/6 b",
        "w5/b2w2/5b/6/5w/6 b",
        "6/2b2w/6/1ww1b1/1b2wb/6 w",
        "1bww2/6/6/1w1bbb/1b1ww1/3w2 b",
        "3wb1/4b1/1w1bww/2wbw1/4b1/3wbb w",
        "1bw1w1/b5/w1bb1w/1bbw2/2w2w/b1w1bw b",
        "bw1wbw/1w2wb/1b4/1b1bwb/w3bw/4w1 b",
    )
    parameters = PARAMETERS
    skill = SkillScale(300, ((0, -6), (7.5, 0), (9, 3), (11, 9), (20, 21)))
    bench_depth = 6

    def styles(self) -> Mapping[str, Callable[[], Player]]:
        return {
            "best": lambda: Best(lambda: bool(self.values["OwnBook"])),
            "mcts": Mcts,
            "random": RandomPlayer,
        }

    def start(self) -> Pentago:
        return Pentago()

    def parse_position(self, text: str) -> Pentago:
        rows, side = parse_grid(text)
        if (len(rows), len(rows[0])) != (SIZE, SIZE):
            raise PositionError(
                f"the board has {SIZE} rows of {SIZE} cells, not {len(rows)} of {len(rows[0])}"
            )
        white, black = (sum(1 << cell_of(at) for at in grid_stones(rows, stone)) for stone in STONES)
        return Pentago(white, black, STONES.index(side))

    def format_position(self, game: Pentago) -> str:
        return format_grid(marks(game), STONES[game.turn])

    def parse_move(self, game: Pentago, text: str) -> int:
        square, *names = text.lower().split("-")
        if len(names) != 2 or not set(names) <= set(QUADRANTS):
            raise UnreadableMoveError(f"'{text}' is not a cell and two of tl, tr, bl and br, as in b5-tl-br")
        cell = cell_of(parse_square(square, SIZE, SIZE))
        white, black, _ = game.state()
        if names[0] == names[1]:
            raise IllegalMoveError(f"{text} does not swap two different quadrants")
        if game.result() is not Result.NONE:
            raise IllegalMoveError("the game is over")
        if (white | black) >> cell & 1:
            raise IllegalMoveError(f"{square} is occupied")
        return encode(cell, *map(QUADRANTS.index, names))

    def format_move(self, move: int) -> str:
        cell, one, other = decode(move)
        return f"{format_square(point_of(cell))}-{QUADRANTS[one]}-{QUADRANTS[other]}"

    def cells(self, game: Pentago) -> list[list[Cell]]:
        return grid_cells(marks(game), STONES)

    def position_of(self, cells: Sequence[Sequence[Cell]], turn: int) -> str:
        return format_cells(cells, turn, STONES)

    def draw(self, game: Pentago) -> str:
        lines = [
            f"{SIZE - i:2} {' '.join(row[:3])} | {' '.join(row[3:])}" for i, row in enumerate(marks(game))
        ]
        return "\n".join([*lines[:3], "   ------+------", *lines[3:], "   a b c   d e f"])

    def clicks(self, move: int) -> tuple[Point, ...]:
        cell, one, other = decode(move)
        return point_of(cell), point_of(9 * one + CENTRE), point_of(9 * other + CENTRE)

    def next_clicks(self, game: Pentago, made: Sequence[Point]) -> dict[Point, int | None]:
        """An empty cell, then any cell of one quadrant, then any cell of another."""
        empty: dict[Point, int | None] = {point_of(decode(move)[0]): None for move in game.moves()}
        if not made:
            return empty
        cells = {point_of(cell): cell for cell in range(SIZE * SIZE)}
        if made[0] not in empty or len(made) > 2 or made[-1] not in cells:
            return {}
        if len(made) == 1:
            return dict.fromkeys(cells)
        stone, first = cells[made[0]], cells[made[1]] // 9
        return {point: encode(stone, first, cell // 9) for point, cell in cells.items() if cell // 9 != first}

    def ending(self, game: Pentago) -> str:
        if (result := game.result()) is not Result.DRAW:
            return f"{self.sides[result is Result.P2_WIN]} has five in a row"
        return "five in a row for both" if self.winning_cells(game) else "the board is full"

    def winning_cells(self, game: Pentago) -> list[Point]:
        sides = game.state()[:2]
        lines = (line for line in lines_of_five() for own in sides if all(own >> cell & 1 for cell in line))
        return sorted({point_of(cell) for line in lines for cell in line})

    def objection(self, game: Pentago, clicks: Sequence[Point]) -> str:
        if len(clicks) == 1:
            return f"{format_square(clicks[0])} is occupied"
        return "swap two different quadrants" if len(clicks) == 3 else "a move is a cell and two quadrants"


def point_of(cell: int) -> Point:
    row, column = place_of(cell)
    return Point(column, SIZE - 1 - row)


def cell_of(point: Point) -> int:
    return cell_at(SIZE - 1 - point.row, point.column)


def marks(game: Pentago) -> list[str]:
    """Rows from the top, in `w`, `b` and `.`."""
    white, black, _ = game.state()
    return [
        "".join(".wb"[(white >> cell & 1) + 2 * (black >> cell & 1)] for cell in row) for row in READING_ORDER
    ]


ADAPTER = PentagoAdapter
