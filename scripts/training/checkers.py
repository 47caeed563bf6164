"""The recipe for checkers."""

from functools import cache

from plyworks.engines.checkers.game import BUCKETS, INPUTS, Checkers
from plyworks.engines.checkers.library import add_shipped
from plyworks.engines.checkers.tables import EndgameTables
from scripts.training.recipe import NetworkRecipe, Recipe


@cache
def shipped_tables() -> EndgameTables:
    add_shipped(tables := EndgameTables())
    return tables


RECIPE = Recipe(
    scale=50,
    network=NetworkRecipe(INPUTS, BUCKETS, Checkers.network_inputs),
    is_calm=lambda game: not game.threatened and game.quiet_plies() < 12,
    is_stale=lambda game: game.quiet_plies() >= 30,
    prepare=lambda game: game.with_tables(shipped_tables()),
)
