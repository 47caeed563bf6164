"""The rule sets and board sizes."""

from enum import StrEnum

MIN_SIZE = 5
MAX_SIZE = 22


class Rule(StrEnum):
    FREESTYLE = "freestyle"  # five or more
    STANDARD = "standard"  # exactly five
    RENJU = "renju"  # Black: exactly five, and no overline, double four or double three
    CARO = "caro"  # exactly five, not closed at both ends by enemy stones
    CARO_OVERLINE = "caro-overline"  # caro, where six or more also win


def move_at(column: int, row: int) -> int:
    """The move onto a cell, counted from 0 at the bottom left."""
    return 1 + column + 32 * row


def cell_of(move: int) -> tuple[int, int]:
    """The column and row of a move."""
    return (move - 1) % 32, (move - 1) // 32
