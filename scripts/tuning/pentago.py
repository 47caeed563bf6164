"""What the tuning tool needs for Pentago Swap. As a command, it prints a fit from stdin as weights."""

import json
import sys

from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.weights import UNIT, WEIGHTS


def features(game: Pentago) -> list[float] | None:
    """Leaves out positions in which a threat must be blocked: the search does not evaluate those."""
    return None if game.threatened else [value / UNIT for value in game.features()]


def starting_weights() -> list[int]:
    return [pair[side] for side in range(2) for pair in WEIGHTS.values()]


if __name__ == "__main__":
    fitted = [round(weight) for weight in json.load(sys.stdin)]
    for term, own, theirs in zip(WEIGHTS, fitted, fitted[len(WEIGHTS) :], strict=False):
        print(f'    "{term}": ({own}, {theirs}),')
