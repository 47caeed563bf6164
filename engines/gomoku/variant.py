"""The rule sets."""

from enum import StrEnum


class Rule(StrEnum):
    FREESTYLE = "freestyle"  # five or more
    STANDARD = "standard"  # exactly five
    RENJU = "renju"  # Black: exactly five, and no overline, double four or double three
    CARO = "caro"  # exactly five, not closed at both ends by enemy stones
    CARO_OVERLINE = "caro-overline"  # caro, where six or more also win
