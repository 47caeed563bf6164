"""Turns games into a sparse matrix of features, with the result and the score of each row."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyworks.engines.core.errors import InputError
from scripts.tuning.play import Plan, Played

Vector = NDArray[np.float64]
# For the side to move: every feature's value, or the values by index, or None to leave the position out.
Features = Sequence[float] | Mapping[int, float] | None
Sample = tuple[Features, float, int]  # with the mover's points and score


def searched(plan: Plan, games: Iterable[Played]) -> Iterator[tuple[Any, int, int, float]]:
    """Each position that has a score, with the move played, that score, and the mover's points."""
    adapter = plan.adapter()
    for played in games:
        game = adapter.start()
        for text, score in zip(played.moves, played.scores, strict=True):
            move = adapter.parse_move(game, text)
            if score is not None:
                yield game, move, score, played.points(game.turn)
            game.play(move)


def replay(plan: Plan, games: Iterable[Played], features: Callable[[Any], Features]) -> Iterator[Sample]:
    """The positions that were searched, and in which the mover was not threatened."""
    for game, _, score, points in searched(plan, games):
        if not game.threatened:
            yield features(game), points, score


class Samples:
    def __init__(self, samples: Iterable[Sample]) -> None:
        columns, values, lengths, labels = array("i"), array("f"), [], []
        for features, result, score in samples:
            if features:
                columns.extend(features if isinstance(features, Mapping) else range(len(features)))
                values.extend(features.values() if isinstance(features, Mapping) else features)
                lengths.append(len(features))
                labels.append((result, score))
        if not lengths:
            raise InputError("the games hold no position to learn from")
        self.columns, self.values, self.lengths = np.array(columns), np.array(values), np.array(lengths)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.results, self.scores = np.array(labels).T
        self.width = int(self.columns.max()) + 1

    def __len__(self) -> int:
        return len(self.lengths)

    def evaluate(self, weights: Vector) -> Vector:
        return np.add.reduceat(weights[self.columns] * self.values, self.starts)

    def column_sums(self, factors: Vector, width: int, power: int = 1) -> Vector:
        """For each feature, the sum over positions of its value to a power, times the position's factor."""
        terms = np.repeat(factors, self.lengths) * (self.values if power == 1 else self.values**power)
        return np.bincount(self.columns, terms, width).astype(np.float64)
