"""The recipe for checkers."""

from plyworks.engines.checkers.best import PARAMETERS
from plyworks.engines.checkers.game import BUCKETS, INPUTS, Checkers
from plyworks.engines.checkers.library import add_shipped
from plyworks.engines.checkers.tables import EndgameTables
from scripts.training.recipe import Recipe


def start() -> Checkers:
    tables = EndgameTables()
    add_shipped(tables)
    return Checkers(tables=tables)


RECIPE = Recipe(
    inputs=INPUTS,
    buckets=BUCKETS,
    most_active=24,
    encode=Checkers.network_inputs,
    is_calm=lambda game: not game.threatened and game.quiet_plies() < 12,
    is_stale=lambda game: game.quiet_plies() >= 30,
    start=start,
    parameters=PARAMETERS,
    scale=50,
)
