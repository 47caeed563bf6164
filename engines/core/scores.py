"""Reads scores, for Python code."""

from cython.cimports.plyworks.engines.core.types import LIKELY_WIN, MAX_EVAL, WIN_BOUND

MOST_EVAL = MAX_EVAL  # higher scores are wins


def plies_to_the_end(score: int, mate: int | None) -> int:
    """Of a win, proved or likely; negative for a loss, and 0 for any other score."""
    if mate is not None or abs(score) < WIN_BOUND:
        return mate or 0
    return max(LIKELY_WIN - abs(score), 1) * (1 if score > 0 else -1)
