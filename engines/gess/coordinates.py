"""Squares and moves as Python callers see them. A point is a column and a row, with a1 at (0, 0)."""

from cython.cimports.plyworks.engines.core.bits import i32
from cython.cimports.plyworks.engines.core.types import NO_MOVE, Move
from cython.cimports.plyworks.engines.gess.types import FIRST, origin_of, step_of, target_of

SIZE = 20
MARGINS = {"mid": 1, "go": 0, "chess": 2}  # how far each rule keeps a centre from the outside

Point = tuple[int, int]


def square_at(point: Point) -> int:
    return (point[1] + FIRST) * 32 + point[0] + FIRST


def point_of(square: i32) -> Point:
    return (square & 31) - FIRST, (square >> 5) - FIRST


def move_ends(move: Move) -> tuple[Point, Point]:
    return point_of(origin_of(move)), point_of(target_of(move))


def move_between(origin: Point, target: Point) -> int:
    """The move, legal or not, between two points of a1-t20; 0 if no rank, file or diagonal joins them."""
    files, ranks = abs(target[0] - origin[0]), abs(target[1] - origin[1])
    start, end = square_at(origin), square_at(target)
    if start != end and (files == ranks or not files or not ranks):
        for direction in range(8):
            if start + max(files, ranks) * step_of(direction, 32) == end:
                return end << 13 | direction << 10 | start
    return NO_MOVE
