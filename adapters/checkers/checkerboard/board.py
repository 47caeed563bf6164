"""CheckerBoard's `int board[8][8]`, as 64 hexadecimal digits."""

from plyworks.engines.checkers.position import SQUARES, Position
from plyworks.engines.core.errors import PositionError

WHITE, BLACK, MAN, KING = 1, 2, 4, 8
COLOURS = (BLACK, WHITE)  # by side
PIECES = {f"{colour | kind:x}": colour | kind for colour in COLOURS for kind in (MAN, KING)}


def cell_of(square: int) -> int:
    y, place = divmod(square - 1, 4)
    return 8 * (2 * (3 - place) + y % 2) + y


def parse_board(cells: str, colour: int) -> Position:
    if len(cells) != 64 or colour not in COLOURS:
        raise PositionError("a position is 64 cells and a colour, 1 or 2")
    pieces = {square: PIECES.get(cells[cell_of(square)], 0) for square in SQUARES}
    black, white, kings = (
        frozenset(square for square in SQUARES if pieces[square] & flag) for flag in (BLACK, WHITE, KING)
    )
    position = Position(black, white, kings, COLOURS.index(colour))
    if format_board(position) != cells:
        raise PositionError("the board holds something other than men and kings on the dark squares")
    return position


def format_board(position: Position) -> str:
    cells = [0] * 64
    for colour, squares in zip(COLOURS, (position.black, position.white), strict=True):
        for square in squares:
            cells[cell_of(square)] = colour | (KING if square in position.kings else MAN)
    return "".join(f"{cell:x}" for cell in cells)
