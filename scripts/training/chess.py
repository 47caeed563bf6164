"""The recipe for chess."""

from plyworks.adapters.chess.notation import format_fen
from plyworks.engines.chess.best import PARAMETERS
from plyworks.engines.chess.diagram import START
from plyworks.engines.chess.neural import INPUTS, NeuralChess, network_inputs
from plyworks.engines.core.network import shipped_network
from plyworks.engines.core.network_file import SCORE_UNIT
from scripts.training.recipe import Recipe

BUCKETS = 8

RECIPE = Recipe(
    inputs=INPUTS,
    buckets=BUCKETS,
    most_active=32,
    encode=lambda game: network_inputs(game, BUCKETS),
    position=lambda game: format_fen(game.diagram()._replace(clock=0)),  # the network does not see the clock
    is_calm=lambda game: game.is_calm(),
    is_stale=lambda game: game.diagram().clock >= 30,
    start=lambda: NeuralChess(START, shipped_network("chess", INPUTS)),
    parameters=PARAMETERS,
    scale=SCORE_UNIT,
)
