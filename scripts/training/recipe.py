"""What the pipeline needs to know about a game. Each game's is `RECIPE` in the module of its name here."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

Inputs = tuple[
    int, int, int, list[int]
]  # the output bucket, the mover's view, the other view, the active inputs


class Recipe(NamedTuple):
    protocol: str  # that its teacher speaks
    inputs: int
    buckets: int
    most_active: int  # inputs in one position
    encode: Callable[[Any], Inputs | None]  # None for a position that the network never sees
    position: Callable[[Any], str]  # as the teacher should see it
    is_calm: Callable[[Any], bool]  # whether the mover has nothing to win or to answer at once
    is_stale: Callable[[Any], bool]  # whether a game has stopped making progress


def load_recipe(game: str) -> Recipe:
    recipe: Recipe = import_module(f"scripts.training.{game}").RECIPE
    return recipe
