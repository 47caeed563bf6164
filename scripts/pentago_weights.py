"""Fits Pentago Swap's evaluation to the results of self-play: python -m scripts.pentago_weights --help."""

from argparse import ArgumentParser
from math import log
from random import Random

import numpy as np
from numpy.typing import NDArray

from engines.core.alphabeta import AlphaBeta
from engines.core.clock import Clock
from engines.core.player import Limits, Report
from engines.core.result import Result
from engines.pentago.best import TUNING
from engines.pentago.position import Position

SCALE = 64 * 400 / log(10)  # weight units for each unit of log odds
RIDGE = 1.0
Floats = NDArray[np.float64]


def play(player: AlphaBeta, random: Random, depth: int) -> list[tuple[list[int], float]]:
    """One game from a random opening: the features of its quiet positions, each with its mover's score."""
    game = Position()
    for _ in range(random.randrange(2, 15)):
        game.play(random.choice(game.root_moves() or [0]))
        if game.result() is not Result.NONE:
            return []
    seen = []
    white_score = 0.5
    while game.result() is Result.NONE:
        reports: list[Report] = []
        move = player.choose(game, Limits(depth=depth), Clock(), reports.append)
        mate = reports[-1].mate
        if not game.threatened and (reports[0].mate or 0) <= 0:
            seen.append((game.features(), game.turn))
        if mate is not None:
            white_score = float((mate > 0) == (game.turn == 0))
            break
        game.play(move)
    return [(features, 1 - white_score if turn else white_score) for features, turn in seen]


def fit(features: Floats, scores: Floats) -> Floats:
    """Logistic regression by Newton's method."""
    spread = features.std(axis=0) + 0.1
    inputs = features / spread
    weights = np.zeros(len(spread))
    for _ in range(20):
        expected = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * (expected * (1 - expected))) @ inputs + RIDGE * np.eye(len(spread))
        weights += np.linalg.solve(curvature, inputs.T @ (scores - expected) - RIDGE * weights)
    return np.asarray(weights / spread * SCALE)


def main() -> None:
    parser = ArgumentParser(description="Prints new WEIGHTS for engines/pentago/weights.py.")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--depth", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    player, random = AlphaBeta(TUNING), Random(arguments.seed)
    samples = [sample for _ in range(arguments.games) for sample in play(player, random, arguments.depth)]
    if not samples:
        parser.error("the games gave no position to learn from")
    features, scores = (np.array(column, dtype=float) for column in zip(*samples, strict=True))
    print(f"# {len(samples)} positions")
    print("WEIGHTS =", tuple(round(weight) for weight in fit(features, scores)))


if __name__ == "__main__":
    main()
