"""The recipe for Gess, whose network corrects the linear evaluation."""

from plyworks.adapters import registry
from plyworks.engines.gess.best import PARAMETERS
from plyworks.engines.gess.game import BUCKETS, INPUTS, Gess
from scripts.training.recipe import Recipe

RECIPE = Recipe(
    inputs=INPUTS,
    buckets=BUCKETS,
    most_active=220,
    encode=Gess.network_inputs,
    is_calm=lambda game: not game.threatened and game.largest_gain() <= 2,
    is_stale=lambda game: game.idle_plies() >= 40,
    start=registry.load("gess").start,
    parameters=PARAMETERS,
    scale=400,
    td_lambda=0.75,
    base=Gess.linear_score,
)
