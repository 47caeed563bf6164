"""UCI_Elo as a skill level."""

from itertools import pairwise

RATINGS = ((1350, 8.0), (2850, 19.0))
MIN_ELO, MAX_ELO = RATINGS[0][0], RATINGS[-1][0]


def skill_for(elo: int) -> float:
    (low, low_skill), (high, high_skill) = next(pair for pair in pairwise(RATINGS) if elo <= pair[1][0])
    return low_skill + (high_skill - low_skill) * (elo - low) / (high - low)
