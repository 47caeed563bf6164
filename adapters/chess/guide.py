"""Chess for a newcomer."""

from plyworks.protocol.guide import Guide

GUIDE = Guide(
    goal="Checkmate the enemy king: attack it so that it has no escape. The game is drawn if the side to "
    "move has no move and is not in check, if a position stands three times, after fifty moves each "
    "without a capture or a pawn move, or when too few pieces are left to mate.",
    moves="White starts. A rook moves along ranks and files, a bishop along diagonals, a queen along "
    "both, and a king one square. A knight jumps two squares one way and one across. A piece captures by "
    "landing on an enemy. A pawn steps forward, or two squares from its start, captures diagonally, and "
    "becomes another piece on the last rank. One that has just stepped two may be taken as if it had "
    "stepped one. To castle, an unmoved king goes to the c or g file, neither from nor through check, and "
    "its unmoved rook lands on its inner side; the way must be clear. No move may leave your king in "
    "check.",
    example="e4, or e2 e4, moves the king's pawn two squares. Nf3 moves a knight to f3, O-O castles on "
    "the king's side, and e8=Q makes a queen.",
    first_move="e4",
    options={
        "UCI_Chess960": "Chess960: the back ranks start in one of 960 orders: at random, unless the "
        "position is a number from 0 to 959. To castle, move the king onto its rook.",
    },
)
