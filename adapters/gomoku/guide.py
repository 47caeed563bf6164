"""Gomoku for a newcomer."""

from plyworks.protocol.guide import Guide

GUIDE = Guide(
    goal="Make five in a row with your stones: across, down or diagonally. A full board is a draw.",
    moves="Black starts. Put a stone on any empty point. Stones never move and are never captured.",
    example="h8 puts a stone on file h, rank 8. Four in a row with both ends open cannot be stopped, so "
    "block an open three at once.",
    first_move="h8",
    options={
        "BoardSize": "The number of points along each side.",
        "Rule=freestyle": "Five or more in a row win.",
        "Rule=standard": "Exactly five in a row win; six or more do not.",
        "Rule=renju": "Black needs exactly five, and may not make six in a row, two fours or two open "
        "threes with one stone, unless it makes five. White wins with five or more.",
        "Rule=caro": "Exactly five in a row win, unless enemy stones close both ends.",
        "Rule=caro-overline": "Five in a row win unless enemy stones close both ends; six or more always "
        "win.",
    },
)
