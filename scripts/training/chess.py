"""The recipe for chess."""

from plyworks.engines.chess.neural import INPUTS, NeuralChess
from scripts.training.recipe import NetworkRecipe, Recipe

RECIPE = Recipe(
    scale=200,
    network=NetworkRecipe(INPUTS, 8, NeuralChess.network_inputs, king_word=10, steepness=1.5),
    is_calm=lambda game: game.is_calm(),
    is_stale=lambda game: game.diagram().clock >= 30,
)
