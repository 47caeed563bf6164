"""Turns centipawns into chances of a win, a draw and a loss."""

from math import tanh

from plyworks.engines.chess.centipawns import by_pieces
from plyworks.engines.chess.diagram import Diagram

SPREAD = (17, 28)  # the centipawns that multiply the odds by e: with bare kings, and with all the pieces


def chances(score: int, diagram: Diagram) -> tuple[int, int, int]:
    """Per mille, for the side to move."""
    spread = by_pieces(SPREAD, diagram)
    win, loss = (round(500 + 500 * tanh((sign * score - 100) / spread / 2)) for sign in (1, -1))
    return win, 1000 - win - loss, loss
