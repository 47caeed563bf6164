"""What the pipeline needs to know about a game. Each game's is `RECIPE` in the module of its name here."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from plyworks.engines.core.errors import InputError
from plyworks.engines.core.game import Game
from plyworks.engines.core.network_file import Encoding
from plyworks.engines.core.parameters import SearchParameters


class Recipe(NamedTuple):
    inputs: int
    buckets: int
    most_active: int  # inputs in one position
    encode: Callable[[Any], Encoding | None]  # None for a position that the network never sees
    is_calm: Callable[[Any], bool]  # whether the mover has nothing to win or to answer at once
    is_stale: Callable[[Any], bool]  # whether a game has stopped making progress
    start: Callable[[], Game]  # the start position, as `best` searches it
    parameters: SearchParameters
    scale: float  # the engine's score for a network output of 1.0, which means 73% of the points
    td_lambda: float = 0.92  # the share of a self-play label that is the next position's label
    base: Callable[[Any], int] = lambda _: 0  # the engine's score before it adds the network's
    position: Callable[[Any], str] | None = None  # as a teacher should see it, if not in full


def load_recipe(game: str) -> Recipe:
    try:
        recipe: Recipe = import_module(f"scripts.training.{game}").RECIPE
    except (ModuleNotFoundError, AttributeError) as error:
        raise InputError(f"no recipe for {game}: {error}") from None
    return recipe
