"""The recipe for checkers."""

from plyworks.engines.checkers.best import TUNING
from plyworks.engines.checkers.game import BUCKETS, INPUTS, Expert
from plyworks.engines.checkers.library import add_shipped
from plyworks.engines.checkers.tables import Tables
from scripts.training.recipe import Recipe


def start() -> Expert:
    tables = Tables()
    add_shipped(tables)
    return Expert(tables=tables)


RECIPE = Recipe(
    inputs=INPUTS,
    buckets=BUCKETS,
    most_active=24,
    encode=Expert.network_inputs,
    is_calm=lambda game: not game.threatened and game.quiet_plies() < 12,
    is_stale=lambda game: game.quiet_plies() >= 30,
    start=start,
    tuning=TUNING,
    scale=50,
)
