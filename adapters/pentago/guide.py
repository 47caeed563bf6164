"""Pentago Swap for a newcomer."""

from plyworks.protocol.guide import Guide

GUIDE = Guide(
    goal="Have five in a row after a swap: across, down or diagonally. A five wins for its owner, whoever "
    "moved. Five for both sides, or a full board with none, is a draw.",
    moves="White starts. Put a stone on an empty cell, then swap two of the four 3x3 quadrants, without "
    "turning them. You must swap, and only the board after the swap counts.",
    example="The quadrants are tl, tr, bl and br: top left to bottom right. b5-tl-br puts a stone on b5, "
    "then swaps the top left with the bottom right, which carries that stone to e2.",
    first_move="b5-tl-br",
)
