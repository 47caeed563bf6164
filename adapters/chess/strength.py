"""UCI_Elo as a skill level."""

from itertools import pairwise

# (rating, level). All but the last are from matches with Stockfish: see docs/chess.md.
RATINGS = ((1350, 4.8), (1800, 7.1), (2000, 8.0), (2850, 15.5))
MIN_ELO, MAX_ELO = RATINGS[0][0], RATINGS[-1][0]


def skill_for(elo: int) -> float:
    (low, low_skill), (high, high_skill) = next(pair for pair in pairwise(RATINGS) if elo <= pair[1][0])
    return low_skill + (high_skill - low_skill) * (elo - low) / (high - low)
