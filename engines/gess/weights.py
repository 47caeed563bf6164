"""The evaluation's weights, in the order of terms.pxd. A stone is worth about 100."""

from collections.abc import Mapping

Weights = Mapping[str, tuple[int, int]]  # for each term: on a full board, and on a nearly empty one

HAND_SET: Weights = {
    "tempo": (20, 20),
    "stones": (100, 100),
    "back stones": (0, 0),
    "middle stones": (5, 5),
    "far stones": (5, 5),
    "edge stones": (-15, -15),
    "centre stones": (3, 3),
    "lone stones": (-10, -10),
    "rank pairs": (2, 2),
    "file pairs": (5, 5),
    "diagonal pairs": (2, 2),
    "cups": (15, 15),
    "home reach": (1, 1),
    "away reach": (2, 2),
    "attacked stones": (10, 10),
    "second ring": (250, 150),
    "third ring": (50, 50),
    "rings apart": (100, 100),
    "ring rank": (-15, -5),
    "ring at back": (0, 0),
    "ring off centre": (0, 0),
    "inner shield": (8, 5),
    "outer shield": (5, 3),
    "open files": (-25, -10),
    "intruders": (-15, -15),
    "near reach": (-10, -10),
    "wide reach": (-3, -3),
}

FITTED: Weights = HAND_SET
