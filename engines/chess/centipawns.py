"""Turns the search's scores into centipawns, of which 100 are an even chance of winning."""

from plyworks.engines.chess.diagram import Diagram
from plyworks.engines.core.scores import MOST_EVAL

EVEN_SCORE = (135, 56)  # the score that wins half of the games: with bare kings, and with all the pieces


def by_pieces(ends: tuple[float, float], diagram: Diagram) -> float:
    return ends[0] + (ends[1] - ends[0]) * min((62 - diagram.board.count(".")) / 30, 1)


def centipawns(score: int, diagram: Diagram) -> int:
    shown = round(100 * score / by_pieces(EVEN_SCORE, diagram))
    return score if abs(score) > MOST_EVAL else max(-MOST_EVAL, min(shown, MOST_EVAL))
