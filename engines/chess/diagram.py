"""A chess position as Python sees it."""

from typing import NamedTuple

from plyworks.engines.core.errors import PositionError

PIECES = "PpNnBbRrQqKk."  # by their numbers in compiled code
PASS = 65  # b1 to b1: the null move, which a host may play
MAX_CLOCK = 1_000_000


class Diagram(NamedTuple):
    board: str  # a letter of PIECES for each square, from a1 to h8
    turn: int = 0
    castling: int = 0  # a bit for each rook with castling rights
    en_passant: int = 0  # the square, or 0
    clock: int = 0  # plies since a capture or a pawn move
    move_number: int = 1


START = Diagram("RNBQKBNR" + "P" * 8 + "." * 32 + "p" * 8 + "rnbqkbnr", castling=0x8100000000000081)


def playable(diagram: Diagram) -> Diagram:
    """The diagram without impossible rights. Raises PositionError unless compiled code can play it."""
    board = diagram.board
    if len(board) != 64 or not set(board) <= set(PIECES) or diagram.turn not in (0, 1):
        raise PositionError("not a chess position")
    if board.count("K") != 1 or board.count("k") != 1:
        raise PositionError("each side needs exactly one king")
    if "p" in (board[:8] + board[56:]).lower():
        raise PositionError("a pawn stands on a back rank")
    if not 0 <= diagram.clock <= MAX_CLOCK:
        raise PositionError(f"the half-move clock must be from 0 to {MAX_CLOCK}")
    castling = _castling(diagram, "K", "R", 0) | _castling(diagram, "k", "r", 56)
    return diagram._replace(castling=castling, en_passant=_en_passant(diagram))


def _castling(diagram: Diagram, king: str, rook: str, corner: int) -> int:
    home = range(corner, corner + 8)
    rooks = [1 << square for square in home if diagram.board[square] == rook]
    return diagram.castling & sum(rooks) if diagram.board.index(king) in home else 0


def _en_passant(diagram: Diagram) -> int:
    square = diagram.en_passant
    if square // 8 != (2 if diagram.turn else 5):
        return 0
    file = diagram.board[square - 8 : square + 9 : 8]
    return square if file == ("..P" if diagram.turn else "p..") else 0
