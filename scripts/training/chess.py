"""The recipe for chess."""

from adapters.chess.notation import format_fen
from engines.chess.neural import INPUTS, network_inputs
from scripts.training.recipe import Recipe

BUCKETS = 8

RECIPE = Recipe(
    protocol="uci",
    inputs=INPUTS,
    buckets=BUCKETS,
    most_active=32,
    encode=lambda game: network_inputs(game, BUCKETS),
    position=lambda game: format_fen(game.diagram()._replace(clock=0)),  # the network does not see the clock
    is_calm=lambda game: game.is_calm(),
    is_stale=lambda game: game.diagram().clock >= 30,
)
