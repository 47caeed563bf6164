"""The recipe for gomoku. The fit learns the order of moves too."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from plyworks.engines.core.errors import InputError
from plyworks.engines.gomoku import weights
from plyworks.engines.gomoku.coordinates import move_at
from plyworks.engines.gomoku.game import Gomoku
from scripts.training.fit import minimum
from scripts.training.recipe import LinearRecipe, Recipe, Step
from scripts.training.shards import Array

SHAPES = 15
IDLE_SHAPES = 4  # pairs of these have no value, so that the size of the board adds nothing
PAIR_COUNT = SHAPES * (SHAPES + 1) // 2
VALUE_UNITS, ORDER_UNITS = 4, 64  # in a point of score; in a factor of e
SHIPPED_ORDER = np.array([np.concatenate(table) for table in weights.PAIRS[2:]])


@cache
def pair_counts() -> Array:
    """For each code, how often each pair of shapes is in it."""
    codes = np.arange(1 << 16)
    shapes = [np.minimum(codes >> 4 * direction & 15, SHAPES - 1) for direction in range(4)]
    counts = np.zeros((len(codes), PAIR_COUNT))
    for first, second in combinations(shapes, 2):
        high, low = np.maximum(first, second), np.minimum(first, second)
        counts[codes, high * (high + 1) // 2 + low] += 1
    counts[:, : IDLE_SHAPES * (IDLE_SHAPES + 1) // 2] = 0
    return counts


@cache
def cells(count: int) -> dict[int, int]:
    size = round(count**0.5)
    return {move_at(cell % size, cell // size): cell for cell in range(count)}


def codes_of(game: Gomoku) -> Array:
    """Each cell's code for the mover, then for the opponent."""
    codes = np.array(game.pattern_codes())
    return np.array([codes >> 16 * side & 0xFFFF for side in (game.turn, 1 - game.turn)], np.uint16)


def features(game: Gomoku) -> dict[int, float]:
    own, enemy = pair_counts()[codes_of(game)].sum(1) / VALUE_UNITS
    pairs = {index: float(count) for index, count in enumerate([*own, *-enemy]) if count}
    row, column = game.situation()
    return pairs | {2 * PAIR_COUNT + 16 * row + column: 1}


def fit_order(steps: Iterable[Step]) -> Array:
    """Softmax regression on the moves that the search chose, where it had a choice and was not lost."""
    choices = []
    for game, move, score in steps:
        if score > -1000 and len(moves := game.root_moves()) > 1:
            codes = codes_of(game)
            choices.append(codes[:, [cells(codes.shape[1])[each] for each in sorted(moves, key=move.__ne__)]])
    if not choices:
        raise InputError("the games hold no choice of a move")
    codes, lengths = np.concatenate(choices, 1), [each.shape[1] for each in choices]
    firsts = np.cumsum(lengths) - lengths

    def objective(point: Array) -> tuple[float, Array]:
        odds = np.exp(np.take_along_axis(point.reshape(2, -1) @ pair_counts().T, codes, 1).sum(0))
        errors = odds / np.repeat(np.add.reduceat(odds, firsts), lengths)
        loss = -np.log(errors[firsts]).mean() + 1e-4 * point @ point
        errors[firsts] -= 1
        by_code = np.array([np.bincount(side, errors, 1 << 16) for side in codes])
        return loss, (by_code @ pair_counts()).ravel() / len(firsts) + 2e-4 * point

    return (minimum(objective, SHIPPED_ORDER.ravel() / ORDER_UNITS) * ORDER_UNITS).round().astype(int)


def weights_source(values: Array, order: Array) -> str:
    """The engine's weights.py with other numbers. `values` are laid out as the features are."""
    pairs = np.r_[values[: 2 * PAIR_COUNT], order.ravel()].reshape(4, -1)
    rows = [row for table in pairs for row in np.split(table, np.cumsum(range(1, SHAPES)))]
    numbers = iter([*rows, *values[2 * PAIR_COUNT :].reshape(16, -1)])
    source = Path(weights.__file__).read_text("utf-8")
    return re.sub(r"(?<=    )\[-?\d.*\]", lambda _: str(next(numbers).tolist()), source)


RECIPE = Recipe(
    scale=200,
    linear=LinearRecipe(
        features,
        start=[
            weight for table in (*weights.PAIRS[:2], weights.SITUATIONS) for row in table for weight in row
        ],
        source=lambda values, steps: weights_source(values, fit_order(steps)),
    ),
    is_stale=lambda game: game.ply >= 100,
    opening_plies=(3, 5),
    td_lambda=0.8,
)
