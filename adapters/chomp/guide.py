"""Chomp for a newcomer."""

from plyworks.protocol.guide import Guide

GUIDE = Guide(
    goal="Make your opponent eat the poisoned square, a1, at the bottom left of the chocolate bar.",
    moves="Choose a square that is left, and eat it with every square above it, to its right, or both.",
    example="c3 eats all that is in column c or further right, and in row 3 or higher. Columns a and b and "
    "rows 1 and 2 stay whole.",
    first_move="c3",
    options={"Rows": "The height of the bar, in squares.", "Columns": "The width of the bar, in squares."},
)
