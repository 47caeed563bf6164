"""Checkers for a newcomer."""

from plyworks.protocol.guide import Guide

GUIDE = Guide(
    goal="Leave your opponent without a move, by capturing or blocking every piece. The game is drawn if a "
    "position stands three times, or after 40 moves each in which only kings moved and nothing was captured.",
    moves="Black starts. A man steps diagonally forward, and captures by jumping forward over an enemy onto "
    "the empty square behind it. If you can capture you must, and the piece goes on jumping while it can. "
    "A man that reaches the far row stops and becomes a king, which steps and jumps backward too.",
    example="The dark squares are numbered 1 to 32. 11-15 steps from 11 to 15. If White answers 22-18, "
    "Black must jump: 15x22.",
    first_move="11-15",
)
