"""Board sizes, cells and moves, for Python code."""

MIN_SIZE = 5
MAX_SIZE = 22


def move_at(column: int, row: int) -> int:
    """The move onto a cell, counted from 0 at the bottom left."""
    return 1 + column + 32 * row


def cell_of(move: int) -> tuple[int, int]:
    """The column and row of a move."""
    return (move - 1) % 32, (move - 1) // 32
