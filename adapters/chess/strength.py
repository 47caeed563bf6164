"""Skill Level and UCI_Elo as handicaps. docs/levels.md has the matches."""

from plyworks.engines.core.skill import Handicap, SkillScale, interpolate

SKILL = SkillScale(300, ((0, -1), (7.5, 8), (13, 13), (17, 16), (20, 21)))
STRENGTHS = (
    (600, 2.7),
    (1400, 6.7),
    (1800, 9.1),
    (2200, 11),
    (2600, 13),
    (2900, 17.5),
    (3190, 23),
)  # by rating
MIN_ELO, MAX_ELO = STRENGTHS[0][0], STRENGTHS[-1][0]


def rated_handicap(elo: int, level: float) -> Handicap:
    """The weaker of the two."""
    rated = Handicap(interpolate(STRENGTHS, elo), SKILL.unit)
    return min(rated, SKILL.handicap(level) or rated)
