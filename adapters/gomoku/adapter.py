"""Gomoku for the protocols and the arena."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from plyworks.adapters.gomoku.guide import GUIDE
from plyworks.adapters.gomoku.reasons import fives, foul
from plyworks.adapters.grid import (
    draw_grid,
    format_cells,
    format_grid,
    format_square,
    grid_cells,
    grid_stones,
    parse_grid,
    parse_square,
)
from plyworks.engines.core.errors import IllegalMoveError, PositionError
from plyworks.engines.core.player import Player, RandomPlayer
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import SkillScale
from plyworks.engines.gomoku.basic import BASIC_ONE, BASIC_TWO, DEFENSIVE, Basic
from plyworks.engines.gomoku.best import PARAMETERS, Best
from plyworks.engines.gomoku.coordinates import MAX_SIZE, MIN_SIZE, cell_of, move_at
from plyworks.engines.gomoku.game import Gomoku
from plyworks.engines.gomoku.pvs import Pvs
from plyworks.engines.gomoku.variant import Rule
from plyworks.protocol.adapter import Adapter, Cell, Point
from plyworks.protocol.option import Option

LETTERS = {None: ".", 0: "b", 1: "w"}


def check_move(game: Gomoku, move: int, name: str) -> int:
    """The move onto a cell of the board, if it is legal. `name` is the user's word for it."""
    if game.allows(move):
        return move
    raise IllegalMoveError(_objection(game, move, name))


def _objection(game: Gomoku, move: int, name: str) -> str:
    if game.owner(move) is not None:
        return f"{name} is taken"
    if game.result() is not Result.NONE:
        return f"{name} comes after the end of the game"
    return f"{name} is forbidden to Black in renju: it makes {foul(game, Point(*cell_of(move)))}"


def letters(game: Gomoku) -> list[str]:
    """Rows from the top."""
    columns, rows = range(game.width), reversed(range(game.height))
    return ["".join(LETTERS[game.owner(move_at(x, y))] for x in columns) for y in rows]


def stones_in(rows: list[str]) -> list[tuple[int, int]]:
    """Each stone's move and owner."""
    return [(move_at(*at), owner) for owner in (0, 1) for at in grid_stones(rows, LETTERS[owner])]


class GomokuAdapter(Adapter[Gomoku]):
    name = "gomoku"
    title = "Gomoku"
    sides = ("Black", "White")
    options = (
        Option("BoardSize", "spin", 15, MIN_SIZE, MAX_SIZE, changes_rules=True),
        Option("Rule", "combo", "freestyle", choices=tuple(rule.value for rule in Rule), changes_rules=True),
    )
    size_options = ("BoardSize",)
    score_scale = 200
    pieces = (Cell(0), Cell(1))
    guide = GUIDE
    bench_positions = (
        "15/15/15/15/15/15/15/15/8bw5/8w6/15/10b4/15/15/15 b",
        "15/15/15/15/15/15/15/9w5/8bw5/10bw3/9b5/10b4/15/15/15 w",
        "9b5/15/7wwbb4/8bb5/7bww1w3/6w8/15/15/15/15/15/15/15/15/15 b",
        "15/15/15/15/15/15/15/9b5/7b1ww4/8wbb4/7wwwb1b2/6b8/15/15/15 w",
        "15/15/15/15/15/6b8/5b9/5w9/2wbbwb1w6/b1w1wwb8/4b1w8/15/15/15/15 b",
        "6b8/15/8bww4/7wbww4/5wbbb1w4/7bwbb4/7bw6/15/15/15/15/15/15/15/15 w",
        "15/3bw10/1b1wb10/3wbw9/4bbw8/1w2wbw8/5bbw7/4b10/3bww9/2b12/1w13/15/15/15/15 b",
        "15/15/15/15/3wbww8/2wbbbbww6/3wwbbb7/2bwbwbw7/3w1b9/3b1bw8/1b1w1w9/15/15/15/15 b",
    )
    parameters = PARAMETERS
    skill = SkillScale(400, ((0, -4), (6, 3), (9, 9), (13, 12), (20, 21)))
    bench_depth = 14

    @property
    def rule(self) -> Rule:
        return Rule(str(self.values["Rule"]))

    def styles(self) -> Mapping[str, Callable[[], Player]]:
        return {
            "best": Best,
            "basic-one": partial(Basic, BASIC_ONE),
            "basic-two": partial(Basic, BASIC_TWO),
            "defensive": partial(Basic, DEFENSIVE),
            "pvs": Pvs,
            "random": RandomPlayer,
        }

    def start(self) -> Gomoku:
        size = int(self.values["BoardSize"])
        return Gomoku(size, size, self.rule)

    def parse_position(self, text: str) -> Gomoku:
        """The position sets the board's size, whatever `BoardSize` is."""
        rows, side = parse_grid(text)
        return Gomoku(len(rows[0]), len(rows), self.rule, stones_in(rows), "bw".index(side))

    def format_position(self, game: Gomoku) -> str:
        return format_grid(letters(game), LETTERS[game.turn])

    def parse_move(self, game: Gomoku, text: str) -> int:
        return check_move(game, move_at(*parse_square(text, game.width, game.height)), text)

    def format_move(self, move: int) -> str:
        return format_square(Point(*cell_of(move)))

    def cells(self, game: Gomoku) -> list[list[Cell]]:
        return grid_cells(letters(game))

    def position_of(self, cells: Sequence[Sequence[Cell]], turn: int) -> str:
        return format_cells(cells, turn)

    def draw(self, game: Gomoku) -> str:
        return draw_grid(letters(game))

    def clicks(self, move: int) -> tuple[Point, ...]:
        return (Point(*cell_of(move)),)

    def set_up(self, game: Gomoku, turn: int, stones: Mapping[Point, int]) -> Gomoku:
        """Renju's fouls do not apply: the stones that make a point legal may come later."""
        if not all(0 <= x < game.width and 0 <= y < game.height for x, y in stones):
            raise IllegalMoveError("a stone is off the board")
        added = [(move_at(*point), owner) for point, owner in stones.items()]
        try:
            return Gomoku(game.width, game.height, game.rule, [*stones_in(letters(game)), *added], turn)
        except PositionError as error:
            raise IllegalMoveError(str(error)) from None

    def ending(self, game: Gomoku) -> str:
        if game.result() is not Result.DRAW:
            return "five in a row"
        return (
            "Black has only forbidden points left" if "." in "".join(letters(game)) else "the board is full"
        )

    def winning_cells(self, game: Gomoku) -> list[Point]:
        result = game.result()
        return fives(game, int(result is Result.P2_WIN)) if result in (Result.P1_WIN, Result.P2_WIN) else []

    def objection(self, game: Gomoku, clicks: Sequence[Point]) -> str:
        if len(clicks) > 1:
            return "a move is one point"
        return _objection(game, move_at(*clicks[0]), format_square(clicks[0]))


ADAPTER = GomokuAdapter
