"""Proposes the first three stones of a Swap2 opening."""

from collections.abc import Callable
from random import Random

from plyworks.adapters.gomoku.stones import Spot

Opening = list[Spot]

# How many openings each round judges, and the share of the move's time that each of them gets.
ROUNDS = ((24, 0.015), (6, 0.05), (2, 0.1))
SPREAD = 3  # the most lines from the first stone to the others


def random_opening(width: int, height: int, random: Random) -> Opening:
    x, y = random.randrange(width), random.randrange(height)
    near = [
        (column, row)
        for column in range(max(x - SPREAD, 0), min(x + SPREAD + 1, width))
        for row in range(max(y - SPREAD, 0), min(y + SPREAD + 1, height))
        if (column, row) != (x, y)
    ]
    return [(x, y), *random.sample(near, 2)]


def balanced_opening(
    width: int, height: int, random: Random, judge: Callable[[Opening, float], int | None]
) -> Opening:
    """The opponent will take the better colour, so this is the opening whose score is nearest to 0.

    `judge` scores an opening in a share of the time, or returns None once the time is up.
    """
    openings = [random_opening(width, height, random) for _ in range(ROUNDS[0][0])]
    for count, share in ROUNDS:
        judged: list[tuple[int, Opening]] = []
        for opening in openings[:count]:
            score = judge(opening, share)
            if score is None:
                return min(judged)[1] if judged else openings[0]
            judged.append((abs(score), opening))
        openings = [opening for _, opening in sorted(judged)]
    return openings[0]
