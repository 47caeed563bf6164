"""Gess for a newcomer."""

from plyworks.protocol.guide import Guide

GUIDE = Guide(
    goal="Break your opponent's last ring, and keep one of your own. A ring is eight of your stones round "
    "an empty cell; each side starts with one. A move that breaks your own last ring loses. The game is "
    "drawn if a position stands three times, or after 50 moves each in which no stone was removed.",
    moves="Black starts. A piece is any 3x3 area that holds your stones and none of the opponent's. Each "
    "of its outer stones lets it move in that stone's direction: up to 3 cells, or any distance if it has "
    "a centre stone. It must stop as soon as its 3x3 area covers other stones, which are removed, whoever "
    "owns them. So are stones that end off the board.",
    example="A move goes from centre to centre. The piece centred on i6 has one stone, i7, straight above "
    "its centre, so it can go up to three cells that way: i6-i9 carries the stone to i10.",
    first_move="i6-i9",
    options={
        "Rule=mid": "A piece's centre stays on the board, b2 to s19; its edge may hang over.",
        "Rule=go": "A piece's centre may also stand on the border, a1 to t20. This is the inventors' rule.",
        "Rule=chess": "The whole piece stays on the board, so its centre keeps within c3 to r18.",
    },
)
