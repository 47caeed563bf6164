"""What the tuning tool needs for gomoku.

As a command, it takes a fit from stdin, learns the move order from the games named, and rewrites the weights.
"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyworks.engines.core.errors import InputError
from plyworks.engines.core.files import replace_file
from plyworks.engines.gomoku import weights
from plyworks.engines.gomoku.coordinates import move_at
from plyworks.engines.gomoku.game import Gomoku
from scripts.tuning import store
from scripts.tuning.samples import searched

Array = NDArray[Any]

SIZE = 15
CELLS = {move_at(cell % SIZE, cell // SIZE): cell for cell in range(SIZE * SIZE)}
SHAPES = 15
IDLE_SHAPES = 4  # pairs of these have no value, so that the size of the board adds nothing
PAIR_COUNT = SHAPES * (SHAPES + 1) // 2
VALUE_UNITS, ORDER_UNITS = 4, 64  # in a point of score; in a factor of e
# A position's codes for the mover and the opponent, the cells that the search had, and the one it took.
DECISION = np.dtype([("codes", "u2", (2, len(CELLS))), ("choices", "?", len(CELLS)), ("cell", "u1")])


@cache
def pair_counts() -> Array:
    """For each code, how often each pair of shapes is in it."""
    codes = np.arange(1 << 16)
    shapes = [np.minimum(codes >> 4 * direction & 15, SHAPES - 1) for direction in range(4)]
    counts = np.zeros((len(codes), PAIR_COUNT), np.float32)
    for first, second in combinations(shapes, 2):
        high, low = np.maximum(first, second), np.minimum(first, second)
        counts[codes, high * (high + 1) // 2 + low] += 1
    counts[:, : IDLE_SHAPES * (IDLE_SHAPES + 1) // 2] = 0
    return counts


def codes_of(game: Gomoku) -> Array:
    """Each cell's code for the mover, then for the opponent."""
    codes = np.array(game.pattern_codes())
    return np.array([codes >> 16 * side & 0xFFFF for side in (game.turn, 1 - game.turn)])


def features(game: Gomoku) -> dict[int, float]:
    own, enemy = pair_counts()[codes_of(game)].sum(1) / VALUE_UNITS
    pairs = {index: float(count) for index, count in enumerate([*own, *-enemy]) if count}
    row, column = game.situation()
    return pairs | {2 * PAIR_COUNT + 16 * row + column: 1}


def starting_weights() -> list[int]:
    return [weight for table in (*weights.PAIRS[:2], weights.SITUATIONS) for row in table for weight in row]


def decisions(path: Path) -> Iterator[tuple[Array, Array, int]]:
    """The positions in which the search had a choice, unless all lost."""
    plan, games = store.read(path)
    if plan.game != "gomoku" or plan.options:
        raise InputError(f"{path} does not hold gomoku under its default options")
    for game, move, score, _ in searched(plan, games):
        if score > -1000 and len(moves := game.root_moves()) > 1:
            choices = np.zeros(len(CELLS), bool)
            choices[[CELLS[each] for each in moves]] = True
            yield codes_of(game), choices, CELLS[move]


def fit_order(samples: Array, steps: int = 1000) -> tuple[Array, Array]:
    """Softmax regression, by Adam, on the moves that the search chose."""
    used = np.bincount(samples["codes"].ravel(), minlength=1 << 16) > 0
    own, enemy = (np.cumsum(used) - 1).astype(np.int32)[samples["codes"]].swapaxes(0, 1)  # rows of the table
    table = pair_counts()[used]
    w = np.array([np.concatenate(weights.PAIRS[kind]) for kind in (2, 3)]) / ORDER_UNITS
    mean, square = np.zeros_like(w), np.zeros_like(w)
    size, random = 256, np.random.default_rng(1)
    for step in range(steps):
        batch = random.integers(len(samples), size=size)
        logits = (table @ w[0])[own[batch]] + (table @ w[1])[enemy[batch]]
        error = np.exp(logits - logits.max(1, keepdims=True)) * samples["choices"][batch]
        error /= error.sum(1, keepdims=True)
        error[np.arange(size), samples["cell"][batch]] -= 1
        by_code = [np.bincount(rows[batch].ravel(), error.ravel(), len(table)) for rows in (own, enemy)]
        gradient = np.array(by_code, np.float32) @ table / size + 2e-4 * w
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        w -= 0.03 * (1 - step / steps) * mean / (np.sqrt(square) + 1e-6)
    guesses = ((table @ w[0])[own] + (table @ w[1])[enemy] - 99 * ~samples["choices"]).argmax(1)
    print(f"order: the first move is the search's in {np.mean(guesses == samples['cell']):.1%}")
    return w[0] * ORDER_UNITS, w[1] * ORDER_UNITS


def format_rows(rows: Sequence[Array], indent: int) -> str:
    return "".join(f"{' ' * indent}{[round(float(value)) for value in row]},\n" for row in rows)


def weights_source(values: Array, order: tuple[Array, Array]) -> str:
    """`values` are laid out as the features are."""
    moving, waiting, situations = np.split(values, [PAIR_COUNT, 2 * PAIR_COUNT])
    row_ends = np.cumsum(range(1, SHAPES))
    tables = [format_rows(np.split(pairs, row_ends), 8) for pairs in (moving, waiting, *order)]
    pairs = "".join(f"    [\n{table}    ],\n" for table in tables)
    return WEIGHTS.format(pairs, format_rows(np.split(situations, 16), 4))


WEIGHTS = '''\
"""Weights of the evaluation and the move order. Written by scripts/tuning/gomoku.py."""

# An empty cell has four shapes for each side, and each of their six pairs adds PAIRS[kind][higher][lower].
# The kinds: value to the side to move, and to the other side, in quarters of a point; then the wish
# to play on a cell for one's own shapes there, and for the opponent's, in 64ths of a natural logarithm.
PAIRS = [
{}]

# A score for the threats that each side can make: SITUATIONS[mover's][opponent's].
SITUATIONS = [
{}]
'''


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="from `python -m scripts.tuning play gomoku`")
    files = parser.parse_args().files
    try:
        values = np.array(json.load(sys.stdin), float)
        samples = np.fromiter((row for path in files for row in decisions(path)), DECISION)
        if values.shape != (len(starting_weights()),) or not len(samples):
            raise InputError("it needs a fit of gomoku's weights on stdin, and games with choices in them")
        replace_file(Path(weights.__file__), weights_source(values, fit_order(samples)).encode())
    except (ValueError, TypeError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
