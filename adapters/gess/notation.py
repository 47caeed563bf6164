"""Gess positions and moves as text."""

from plyworks.adapters.grid import format_grid, format_square, grid_stones, parse_grid, parse_square
from plyworks.engines.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from plyworks.engines.gess.coordinates import MARGINS, SIZE, move_between, move_ends
from plyworks.engines.gess.game import Gess
from plyworks.protocol.adapter import Point

CELLS = SIZE - 2
START = (
    "1w1w1wwwwwwww1w1w1/www1w1wwww1w1w1www/1w1w1wwwwwwww1w1w1/18/18/1w2w2w2w2w2w1/18/18/18/18/18/18/"
    "1b2b2b2b2b2b1/18/18/1b1b1bbbbbbbb1b1b1/bbb1b1bbbb1b1b1bbb/1b1b1bbbbbbbb1b1b1 b"
)


def parse_position(text: str, rule: str = "mid") -> Gess:
    rows, side = parse_grid(text)
    if (len(rows), len(rows[0])) != (CELLS, CELLS):
        raise PositionError(f"Gess has {CELLS} rows of {CELLS} cells, not {len(rows)} of {len(rows[0])}")
    black, white = ([(x + 1, y + 1) for x, y in grid_stones(rows, colour)] for colour in "bw")
    return Gess(black, white, "bw".index(side), rule)


def board_rows(game: Gess, border: str = "") -> list[str]:
    """Rows from the top in `b`, `w` and `.`; with the border too, if it is given a character."""
    grid = [["."] * CELLS for _ in range(CELLS)]
    for colour in "bw":
        for x, y in game.stones(colour == "w"):
            grid[CELLS - y][x - 1] = colour
    rim = [border * SIZE] if border else []
    return [*rim, *(border + "".join(row) + border for row in grid), *rim]


def format_position(game: Gess) -> str:
    return format_grid(board_rows(game), "bw"[game.turn])


def format_move(move: int) -> str:
    return "-".join(format_square(Point(*end)) for end in move_ends(move))


def parse_move(game: Gess, text: str) -> int:
    squares = text.split("-")
    if len(squares) != 2:
        raise UnreadableMoveError(f"'{text}' is not a move: write two centres, as in c3-c6")
    origin, target = (parse_square(square, SIZE, SIZE) for square in squares)
    move = move_between(origin, target)
    if not game.allows(move):
        raise IllegalMoveError(f"illegal move {text}: {objection(game, origin, target)}")
    return move


def objection(game: Gess, origin: Point, target: Point | None = None) -> str:
    """Why the rules forbid a move, or with no target every move of a piece."""
    if not (game.rings(False) and game.rings(True)):
        return "the game is over"
    margin = MARGINS[game.rule]
    if not all(margin <= value < SIZE - margin for value in (*origin, *(target or ()))):
        low, high = (format_square(Point(value, value)) for value in (margin, SIZE - 1 - margin))
        return f"under the {game.rule} rule a centre stays within {low}-{high}"
    footprint = {(origin.column + dx, origin.row + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    piece = footprint.intersection(game.stones(game.turn == 1))
    if not piece or footprint.intersection(game.stones(game.turn == 0)):
        return "a piece needs the mover's stones, and no others, in its 3x3 footprint"
    if target is None:
        return (
            "a lone centre stone gives no direction" if piece == {origin} else "the piece has no room to move"
        )
    if not move_between(origin, target):
        return "a piece moves along a rank, a file or a diagonal"
    dx, dy = target.column - origin.column, target.row - origin.row
    distance = max(abs(dx), abs(dy))
    if (origin.column + dx // distance, origin.row + dy // distance) not in piece:
        return "the piece has no stone in that direction"
    if distance > 3 and origin not in piece:
        return "a piece with no centre stone moves up to 3"
    return "a stone stops the piece sooner"
