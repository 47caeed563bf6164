"""What the tuning tool needs for Gess. As a command, it prints a fit from stdin as a table of weights."""

import json
import sys

from plyworks.engines.gess.best import Best
from plyworks.engines.gess.game import Gess
from plyworks.engines.gess.weights import GUESSED


def features(game: Gess) -> list[float] | None:
    """Leaves out positions in which several stones hang: those are for the search to judge."""
    return None if game.largest_gain() > 2 else game.features()


def starting_weights() -> list[int]:
    return [weight for pair in GUESSED.values() for weight in pair]


def guessed() -> Best:
    return Best(weights=GUESSED)


def fitted() -> Best:
    return Best()


if __name__ == "__main__":
    weights = [round(weight) for weight in json.load(sys.stdin)]
    for term, full, empty in zip(GUESSED, weights[::2], weights[1::2], strict=True):
        print(f'    "{term}": ({full}, {empty}),')
