"""Pentago Swap on a list of strings, from the rules alone. It shares no code with the engine."""

import re
from itertools import combinations, product

CORNERS = {"tl": (0, 0), "tr": (0, 3), "bl": (3, 0), "br": (3, 3)}
LINES = [
    [(row + i * down, column + i * right) for i in range(5)]
    for row, column, (down, right) in product(range(6), range(6), ((0, 1), (1, 0), (1, 1), (1, -1)))
    if row + 4 * down < 6 and 0 <= column + 4 * right < 6
]


def parse(position):
    board, side = position.split()
    return re.sub(r"\d", lambda run: "." * int(run[0]), board).split("/"), side


def is_over(rows):
    fives = ("".join(rows[row][column] for row, column in line) for line in LINES)
    return "." not in "".join(rows) or any(five in ("wwwww", "bbbbb") for five in fives)


def children(rows, side):
    """Each legal move, with the rows after it."""
    if is_over(rows):
        return
    for row, column, (one, other) in product(range(6), range(6), combinations(CORNERS, 2)):
        if rows[row][column] == ".":
            grid = [list(text) for text in rows]
            grid[row][column] = side
            (a, b), (c, d) = CORNERS[one], CORNERS[other]
            for i in range(3):
                grid[a + i][b : b + 3], grid[c + i][d : d + 3] = (
                    grid[c + i][d : d + 3],
                    grid[a + i][b : b + 3],
                )
            yield f"{'abcdef'[column]}{6 - row}-{one}-{other}", ["".join(cells) for cells in grid]


def perft(rows, side, depth):
    if depth == 0:
        return 1
    return sum(perft(after, "b" if side == "w" else "w", depth - 1) for _, after in children(rows, side))
