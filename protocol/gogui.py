"""Vertices, and the board as GoGui's rules extension wants it."""

import re
from collections.abc import Iterable

from plyworks.engines.core.errors import InputError
from plyworks.protocol.adapter import Cell, Point

LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
MAX_SIZE = len(LETTERS)

Board = list[list[Cell]]  # rows from the top


def parse_vertex(text: str) -> Point | None:
    """None where the text is not one letter and a number."""
    if not re.fullmatch(r"[a-zA-Z][0-9]+", text):
        return None
    if text[0].upper() not in LETTERS or len(text) > 3:
        raise InputError("syntax error")
    return Point(LETTERS.index(text[0].upper()), int(text[1:]) - 1)


def format_vertices(points: Iterable[Point]) -> str:
    return " ".join(f"{LETTERS[point.column]}{point.row + 1}" for point in points)


def padded_size(board: Board) -> int:
    """The side of the square that holds the board at its bottom left."""
    return max(len(board), len(board[0]))


def format_board(board: Board) -> str:
    size = padded_size(board)
    rows = [""] * (size - len(board)) + ["".join(map(_symbol, row)) for row in board]
    return "\n".join(row.ljust(size, "?") for row in rows)


def format_graphics(board: Board, made: Iterable[Point]) -> str:
    """The cells' labels, a square on each click of the move in progress, and a pale ground out of play.

    GoGui draws `?` like an empty cell, so without the ground Chomp's bar would not show.
    """
    absent = (
        Point(column, row)
        for row, symbols in enumerate(reversed(format_board(board).split()))
        for column, symbol in enumerate(symbols)
        if symbol == "?"
    )
    labels = " ".join(
        f"{format_vertices([Point(column, row)])} {cell.label}"
        for row, cells in enumerate(reversed(board))
        for column, cell in enumerate(cells)
        if cell.label
    )
    marks = {"COLOR #f4efe4": format_vertices(absent), "LABEL": labels, "SQUARE": format_vertices(made)}
    return "\n".join(f"{kind} {items}" for kind, items in marks.items() if items)


def show_board(board: Board) -> str:
    """A diagram with GTP's coordinates. A label follows its cell."""
    letters = "   " + "  ".join(LETTERS[: len(board[0])])
    rows = [f"{len(board) - index:2} {''.join(map(_show, row))}".rstrip() for index, row in enumerate(board)]
    return "\n".join([*rows, letters])


def _symbol(cell: Cell) -> str:
    if not cell.present:
        return "?"
    return "." if cell.owner is None else "XO"[cell.owner]


def _show(cell: Cell) -> str:
    return (_symbol(cell).replace("?", " ") + cell.label[:1].lower()).ljust(3)
