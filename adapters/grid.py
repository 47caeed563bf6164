"""Notation that the grid games share: squares, positions and board drawings."""

import re
from collections.abc import Sequence
from itertools import groupby

from plyworks.engines.core.errors import PositionError, UnreadableMoveError
from plyworks.protocol.adapter import Cell, Point

MAX_WIDTH = 26


def format_square(point: Point) -> str:
    return f"{chr(ord('a') + point.column)}{point.row + 1}"


def parse_square(text: str, columns: int, rows: int) -> Point:
    if not re.fullmatch(r"[a-zA-Z][0-9]{1,2}", text):
        raise UnreadableMoveError(f"'{text}' is not a square")
    point = Point(ord(text[0].lower()) - ord("a"), int(text[1:]) - 1)
    if point.column >= columns or not 0 <= point.row < rows:
        raise UnreadableMoveError(f"{text} is off the board")
    return point


def parse_grid(text: str) -> tuple[list[str], str]:
    """A position's rows from the top, in `b`, `w` and `.`, all of one width; and its side to move."""
    fields = text.lower().split()
    if len(fields) != 2 or fields[1] not in ("b", "w"):
        raise PositionError("a position is its rows joined by '/', then the side to move, b or w")
    rows = [_parse_row(row, number) for number, row in enumerate(fields[0].split("/", MAX_WIDTH), 1)]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise PositionError(
                f"row {number} from the top has {len(row)} cells, but row 1 has {len(rows[0])}"
            )
    return rows, fields[1]


def _parse_row(text: str, number: int) -> str:
    if len(text) > MAX_WIDTH or not re.fullmatch(r"(?:[bw]|[1-9][0-9]?(?![0-9]))+", text):
        raise PositionError(f"row {number} from the top must be up to {MAX_WIDTH} cells: b, w and numbers")
    return re.sub(r"[0-9]+", lambda run: "." * int(run[0]), text)


def format_grid(rows: Sequence[str], side: str) -> str:
    """The inverse of `parse_grid`."""
    return "/".join(map(_format_row, rows)) + " " + side


def _format_row(row: str) -> str:
    return "".join(str(len(list(run))) if cell == "." else "".join(run) for cell, run in groupby(row))


def grid_stones(rows: Sequence[str], colour: str) -> list[Point]:
    """Where rows from the top hold this letter."""
    lines = enumerate(reversed(rows))
    return [Point(column, row) for row, line in lines for column, cell in enumerate(line) if cell == colour]


def grid_cells(rows: Sequence[str], colours: str = "bw") -> list[list[Cell]]:
    """For `Adapter.cells`. `colours` has p1's letter, then p2's; any other character is an empty cell."""
    stones, empty = {colour: Cell(side) for side, colour in enumerate(colours)}, Cell()
    return [[stones.get(cell, empty) for cell in row] for row in rows]


def format_cells(cells: Sequence[Sequence[Cell]], turn: int, colours: str = "bw") -> str:
    """For `Adapter.position_of`. `colours` is as in `grid_cells`."""
    rows = ["".join("." if cell.owner is None else colours[cell.owner] for cell in row) for row in cells]
    return format_grid(rows, colours[turn])


def draw_grid(rows: Sequence[str]) -> str:
    """Rows from the top, a character a cell, framed by ranks and files."""
    lines = [f"{len(rows) - index:2} {' '.join(row)}" for index, row in enumerate(rows)]
    files = " ".join(chr(ord("a") + column) for column in range(len(rows[0])))
    return "\n".join([*lines, f"   {files}"])
