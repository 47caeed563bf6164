"""Turns a score into chances of a win, a draw and a loss."""

from math import tanh

from plyworks.engines.chess.diagram import Diagram
from plyworks.engines.core.player import Report

# (with bare kings, with all the pieces): the score that wins half the time, and how fast that changes.
EVEN_SCORE = (228, 56)
SPREAD = (74, 94)


def chances(report: Report, diagram: Diagram) -> tuple[int, int, int]:
    """Per mille, for the side to move."""
    fullness = min((62 - diagram.board.count(".")) / 30, 1.0)
    even, spread = (bare + (full - bare) * fullness for bare, full in (EVEN_SCORE, SPREAD))
    win, loss = (round(500 + 500 * tanh((sign * report.score - even) / spread / 2)) for sign in (1, -1))
    return win, 1000 - win - loss, loss
