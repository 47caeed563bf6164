"""The lines that win a game of gomoku, and those that renju forbids."""

from collections.abc import Iterator
from itertools import product

from plyworks.engines.gomoku.coordinates import move_at
from plyworks.engines.gomoku.game import Gomoku
from plyworks.engines.gomoku.variant import Rule
from plyworks.protocol.adapter import Point

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


def stones_of(game: Gomoku, side: int) -> set[Point]:
    cells = product(range(game.width), range(game.height))
    return {Point(*cell) for cell in cells if game.owner(move_at(*cell)) == side}


def fives(game: Gomoku, side: int) -> list[Point]:
    """The stones of each line that wins for a side."""
    own, enemy = stones_of(game, side), stones_of(game, 1 - side)
    overline_wins = game.rule in (Rule.FREESTYLE, Rule.CARO_OVERLINE) or (
        game.rule is Rule.RENJU and side == 1
    )
    cells: set[Point] = set()
    for stone, step in product(own, DIRECTIONS):
        run = _run(own, stone, step)
        ends = {_shift(run[0], step, -1), _shift(run[-1], step, 1)}
        closed = game.rule in (Rule.CARO, Rule.CARO_OVERLINE) and ends <= enemy
        if overline_wins if len(run) > 5 else len(run) == 5 and not closed:
            cells.update(run)
    return sorted(cells)


def foul(game: Gomoku, point: Point) -> str:
    """What Black would make on a forbidden point."""
    black = stones_of(game, 0) | {point}
    if any(len(_run(black, point, step)) > 5 for step in DIRECTIONS):
        return "six or more in a row"
    return "two fours" if len(set(_fours(game, black, point))) > 1 else "two open threes"


def _fours(game: Gomoku, black: set[Point], point: Point) -> Iterator[frozenset[Point]]:
    """The stones of each four through a point, once for each cell that makes it five."""
    for step, distance in product(DIRECTIONS, range(-4, 5)):
        gap = _shift(point, step, distance)
        if 0 <= gap.column < game.width and 0 <= gap.row < game.height and gap not in black:
            run = _run(black | {gap}, point, step)
            if len(run) == 5 and game.owner(move_at(*gap)) is None:
                yield frozenset(run) - {gap}


def _run(stones: set[Point], point: Point, step: tuple[int, int]) -> list[Point]:
    """The unbroken line of stones through a point."""
    while _shift(point, step, -1) in stones:
        point = _shift(point, step, -1)
    run = [point]
    while _shift(run[-1], step, 1) in stones:
        run.append(_shift(run[-1], step, 1))
    return run


def _shift(point: Point, step: tuple[int, int], times: int) -> Point:
    return Point(point.column + times * step[0], point.row + times * step[1])
