"""Draws the loss of each epoch."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure


def plot_losses(losses: Sequence[Sequence[float]], path: Path) -> None:
    figure = Figure()
    axes = figure.subplots()
    axes.plot(range(1, len(losses) + 1), losses, marker="o", label=["training", "held-out games"])
    axes.set(xlabel="epoch", ylabel="mean squared error of the expected result")
    axes.legend()
    figure.savefig(path, bbox_inches="tight")
