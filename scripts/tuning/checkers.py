"""What the tuning tool needs for checkers. As a command, it makes a fit from stdin the engine's weights."""

import json
import struct
import sys
from collections import Counter
from functools import cache

from engines.checkers.game import Expert, weight_count
from engines.checkers.weights import SHIPPED, shipped_weights, write_weights

LAYOUT = struct.Struct(f"<{weight_count()}h")
MATERIAL = weight_count()  # a last feature, whose weight is not stored
MATERIAL_UNIT = 1e6  # so large a weight that shrinkage holds it still
DECIDED = 300


@cache
def starting_weights() -> list[float]:
    return [*LAYOUT.unpack(shipped_weights()), MATERIAL_UNIT]


def features(game: Expert) -> dict[int, float] | None:
    """Leaves out decided positions and the smallest endings, which the tables judge."""
    position = game.position()
    if len(position.black | position.white) <= 5 or abs(game.static_score()) > DECIDED:
        return None
    added, taken = game.terms()
    counts = Counter(added)
    counts.subtract(taken)
    weights = starting_weights()
    material = game.static_score() - sum(weights[slot] * count for slot, count in counts.items())
    return {**counts, MATERIAL: material / MATERIAL_UNIT}


if __name__ == "__main__":
    write_weights(SHIPPED, LAYOUT.pack(*map(round, json.load(sys.stdin)[:MATERIAL])))
