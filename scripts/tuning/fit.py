"""Logistic regression by L-BFGS, with shrinkage towards the starting weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scripts.tuning.samples import Samples, Vector

MEMORY = 20  # steps that L-BFGS remembers


@dataclass(frozen=True)
class Goal:
    scale: float = 400  # a score of this much means 73% of the points
    score_share: float = 0.5  # of the target; the game's result is the rest
    shrink: float = 100  # moving a weight by `scale` costs half of this, in the loss summed over positions
    iterations: int = 100


def sigmoid(x: Vector) -> Vector:
    return 0.5 + 0.5 * np.tanh(x / 2)


def errors(samples: Samples, weights: Vector, goal: Goal) -> tuple[float, Vector]:
    """The summed cross-entropy, and how far each prediction is above its target."""
    targets = (
        goal.score_share * sigmoid(samples.scores / goal.scale) + (1 - goal.score_share) * samples.results
    )
    logits = samples.evaluate(weights) / goal.scale
    return float(np.sum(np.logaddexp(0, logits) - targets * logits)), sigmoid(logits) - targets


def loss(samples: Samples, weights: Vector, goal: Goal) -> float:
    return errors(samples, weights, goal)[0] / len(samples)


def fit(samples: Samples, start: Vector, goal: Goal) -> Vector:
    width = len(start)
    # In these units every weight has about the same curvature, be its feature rare or common.
    curvature = samples.column_sums(np.full(len(samples), 0.2), width, power=2) + goal.shrink
    unit = 1 / np.sqrt(np.maximum(curvature, 1e-9))

    def objective(point: Vector) -> tuple[float, Vector]:
        change = point * unit
        total, excess = errors(samples, start + change * goal.scale, goal)
        gradient = samples.column_sums(excess, width) + goal.shrink * change
        return total + goal.shrink * float(change @ change) / 2, gradient * unit

    fitted: Vector = start + minimise(objective, np.zeros(width), goal.iterations) * unit * goal.scale
    return fitted


def minimise(objective: Callable[[Vector], tuple[float, Vector]], point: Vector, iterations: int) -> Vector:
    value, gradient = objective(point)
    history: list[tuple[Vector, Vector]] = []
    for _ in range(iterations):
        step = -newton_step(gradient, history)
        if -(step @ gradient) < 1e-6:
            break
        while (trial := objective(point + step))[0] > value + 1e-4 * (step @ gradient):
            step /= 2
        if step @ (trial[1] - gradient) > 0:
            history = [*history[1 - MEMORY :], (step, trial[1] - gradient)]
        point, (value, gradient) = point + step, trial
    return point


def newton_step(gradient: Vector, history: list[tuple[Vector, Vector]]) -> Vector:
    """The gradient over the curvature that earlier steps, and their changes of gradient, have shown."""
    result, shares = gradient.copy(), []
    for step, change in reversed(history):
        shares.append(step @ result / (step @ change))
        result -= shares[-1] * change
    if history:
        step, change = history[-1]
        result *= step @ change / (change @ change)
    for (step, change), share in zip(history, reversed(shares), strict=True):
        result += (share - change @ result / (step @ change)) * step
    return result
