"""Cells and moves, for Python code. Rows and columns count from 0 at the top left."""

from itertools import combinations

SIZE = 6
WHITE = 0  # as the side to move
QUADRANT_PAIRS = tuple(combinations(range(4), 2))  # quadrants are numbered in reading order


def cell_at(row: int, column: int) -> int:
    return (row // 3 * 2 + column // 3) * 9 + row % 3 * 3 + column % 3


def place_of(cell: int) -> tuple[int, int]:
    """The cell's row and column."""
    quadrant, inner = divmod(cell, 9)
    return quadrant // 2 * 3 + inner // 3, quadrant % 2 * 3 + inner % 3


def encode(cell: int, one: int, other: int) -> int:
    """The move that plays on a cell and swaps two different quadrants."""
    return 1 + cell * len(QUADRANT_PAIRS) + QUADRANT_PAIRS.index((min(one, other), max(one, other)))


def decode(move: int) -> tuple[int, int, int]:
    cell, swap = divmod(move - 1, len(QUADRANT_PAIRS))
    return cell, *QUADRANT_PAIRS[swap]


def lines_of_five() -> list[list[int]]:
    return [
        [cell_at(row + i * down, column + i * right) for i in range(5)]
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(SIZE - 4 * down)
        for column in range(SIZE)
        if 0 <= column + 4 * right < SIZE
    ]
