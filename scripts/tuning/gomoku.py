"""Learns gomoku's weights from self-play: python -m scripts.tuning.gomoku play|fit ...

`play` saves searched positions in a file. `fit` rewrites engines/gomoku/weights.py from such files.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.core.player import Player, Settings
from engines.gomoku import weights
from engines.gomoku.best import Best
from engines.gomoku.coordinates import move_at
from engines.gomoku.game import Gomoku
from scripts.tuning.fit import sigmoid
from scripts.tuning.play import think

Array = NDArray[Any]

SIZE = 15
CELLS = {move_at(cell % SIZE, cell // SIZE): cell for cell in range(SIZE * SIZE)}
SHAPES = 15
IDLE_SHAPES = 4  # pairs of these have no value, so that the size of the board adds nothing
PAIR_COUNT = SHAPES * (SHAPES + 1) // 2
SCORE_SCALE = 200  # the score at which the odds of winning are e to 1
VALUE_UNITS, ORDER_UNITS = 4, 64  # in a point of score; in a factor of e
RESULT_SHARE = 0.25  # of a label; the rest is the search's score
MAX_PLIES = 70
SAMPLE_V1 = np.dtype(
    [("codes", "<u4", SIZE * SIZE), ("choices", "?", SIZE * SIZE), ("turn", "u1"),
     ("situation", "u1"), ("threatened", "?"), ("cell", "u1"), ("score", "<i2"), ("result", "<f4")]
)  # fmt: skip


def random_opening(random: Random) -> Gomoku:
    game = Gomoku(SIZE, SIZE)
    x, y = (random.randint(2, SIZE - 3) for _ in range(2))
    near = [move_at(x + i, y + j) for i in range(-2, 3) for j in range(-2, 3)]
    for move in random.sample(near, random.randint(2, 6)):
        game.play(move)
    return game


def play_game(player: Player, game: Gomoku, nodes: int) -> Iterator[tuple[Any, ...]]:
    """The samples of one game, which ends as soon as its result is known."""
    rows = []
    while (known := game.known_score()) is None and game.ply < MAX_PLIES:
        moves = game.root_moves()
        if len(moves) > 1:
            choices = np.zeros(SIZE * SIZE, bool)
            choices[[CELLS[move] for move in moves]] = True
            report = think(player, game, nodes)
            moves = [report.pv[0]]
            own, enemy = game.situation()
            facts = game.turn, own * 16 + enemy, game.threatened, CELLS[moves[0]], report.score
            rows.append((game.pattern_codes(), choices, *facts))
        game.play(moves[0])
    for row in rows:
        yield (*row, 0.5 if not known else float((known > 0) == (row[2] == game.turn)))


def play(path: Path, games: int, nodes: int, seed: int) -> None:
    if path.exists():
        raise SystemExit(f"error: {path} exists")
    random, player = Random(seed), Best()
    player.configure(Settings(hash_mb=2, seed=seed))
    rows = [row for _ in range(games) for row in play_game(player, random_opening(random), nodes)]
    np.save(path, np.array(rows, SAMPLE_V1))
    print(f"{len(rows)} positions")


def pair_counts() -> Array:
    """For each code, how often each pair of shapes is in it."""
    codes = np.arange(1 << 16)
    shapes = [np.minimum(codes >> 4 * direction & 15, SHAPES - 1) for direction in range(4)]
    counts = np.zeros((len(codes), PAIR_COUNT), np.float32)
    for first, second in combinations(shapes, 2):
        high, low = np.maximum(first, second), np.minimum(first, second)
        counts[codes, high * (high + 1) // 2 + low] += 1
    return counts


def split_codes(samples: Array) -> tuple[Array, Array, Array]:
    """The mover's and the opponent's codes as rows of a table, and that table of pair counts."""
    shift = 16 * samples["turn"][:, None].astype(np.uint32)
    own, enemy = samples["codes"] >> shift & 0xFFFF, samples["codes"] >> 16 - shift & 0xFFFF
    used = np.bincount(own.ravel(), minlength=1 << 16) + np.bincount(enemy.ravel(), minlength=1 << 16) > 0
    row_of = (np.cumsum(used) - 1).astype(np.int32)
    return row_of[own], row_of[enemy], pair_counts()[used]


def fit_values(samples: Array) -> tuple[Array, Array, Array]:
    """Logistic regression, by Newton's method, on the positions where the evaluation is asked."""
    samples = samples[~samples["threatened"]]
    own, enemy, table = split_codes(samples)
    table[:, : IDLE_SHAPES * (IDLE_SHAPES + 1) // 2] = 0
    moving, waiting = (np.array([table[row].sum(0) for row in rows]) for rows in (own, enemy))
    features = np.hstack([moving, -waiting, np.eye(256, dtype=np.float32)[samples["situation"]]])
    seen: Array = np.asarray(features.any(0))
    x = features[:, seen]
    searched = sigmoid(samples["score"] / SCORE_SCALE)
    labels = RESULT_SHARE * samples["result"] + (1 - RESULT_SHARE) * searched
    penalty = np.diag(np.where(np.arange(len(seen)) < 2 * PAIR_COUNT, 30.0, 3.0)[seen])
    w = np.zeros(x.shape[1])
    for _ in range(7):
        p = sigmoid(x @ w.astype(np.float32))
        curvature = x.T @ (x * (p * (1 - p))[:, None]) + penalty
        w -= np.linalg.solve(curvature, (p - labels).astype(np.float32) @ x + penalty @ w)
    print(f"values: mean squared error {np.mean((p - labels) ** 2):.4f} on {len(x)} positions")
    scores = np.zeros(len(seen))
    scores[seen] = w * SCORE_SCALE
    pairs = scores[: 2 * PAIR_COUNT] * VALUE_UNITS
    return pairs[:PAIR_COUNT], pairs[PAIR_COUNT:], scores[2 * PAIR_COUNT :]


def fit_order(samples: Array) -> tuple[Array, Array]:
    """Softmax regression, by Adam, on the moves that the search chose, unless all lost."""
    samples = samples[samples["score"] > -1000]
    own, enemy, table = split_codes(samples)
    table[:, : IDLE_SHAPES * (IDLE_SHAPES + 1) // 2] = 0
    w = np.array([np.concatenate(weights.PAIRS[kind]) for kind in (2, 3)]) / ORDER_UNITS
    mean, square = np.zeros_like(w), np.zeros_like(w)
    steps, size, random = 1000, 256, np.random.default_rng(1)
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


def fit(paths: Sequence[Path]) -> None:
    files = [np.load(path) for path in paths]
    if any(samples.dtype != SAMPLE_V1 for samples in files):
        raise SystemExit("error: a file was not written by this version of `play`")
    samples = np.concatenate(files)
    moving, waiting, situations = fit_values(samples)
    row_ends = np.cumsum(range(1, SHAPES))
    tables = [format_rows(np.split(pairs, row_ends), 8) for pairs in (moving, waiting, *fit_order(samples))]
    pairs = "".join(f"    [\n{table}    ],\n" for table in tables)
    Path(weights.__file__).write_text(WEIGHTS.format(pairs, format_rows(np.split(situations, 16), 4)))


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
    commands = parser.add_subparsers(dest="command", required=True)
    playing = commands.add_parser("play")
    playing.add_argument("file", type=Path, help="a new .npy file")
    playing.add_argument("--games", type=int, default=1000)
    playing.add_argument("--nodes", type=int, default=3000)
    playing.add_argument("--seed", type=int, default=1)
    commands.add_parser("fit").add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    if arguments.command == "play":
        play(arguments.file, arguments.games, arguments.nodes, arguments.seed)
    else:
        fit(arguments.files)


if __name__ == "__main__":
    main()
