"""Writes FENs, and reads and writes UCI moves."""

import re

from plyworks.engines.chess.diagram import PASS, Diagram
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.errors import IllegalMoveError, UnreadableMoveError

SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]
NUMBERS = {name: square for square, name in enumerate(SQUARES)}
SUFFIXES = ("", "", "", "", "n", "b", "r", "q")  # by a move's flag
CASTLING = 2
MOVE = re.compile(r"([a-h][1-8]){2}[nbrq]?")


def squares_of(move: int, chess960: bool) -> tuple[int, int]:
    """Where a move starts and ends. Only in Chess960 does a castling king go to its rook."""
    origin, target = move & 63, move >> 6 & 63
    if move >> 12 == CASTLING and not chess960:
        target = origin + 2 if target > origin else origin - 2
    return origin, target


def format_move(move: int, chess960: bool) -> str:
    if move == PASS:
        return "0000"
    origin, target = squares_of(move, chess960)
    return SQUARES[origin] + SQUARES[target] + SUFFIXES[move >> 12]


def parse_move(game: Chess, text: str, chess960: bool) -> int:
    """Castling as king takes rook is understood in standard chess too."""
    name = text.lower()
    if name == "0000":
        if game.threatened:
            raise IllegalMoveError("the null move 0000 is illegal in check")
        return PASS
    if not MOVE.fullmatch(name):
        raise UnreadableMoveError(f"'{text}' is not a move such as e2e4 or a7a8q")
    for move in game.moves_from(NUMBERS[name[:2]]):
        if move >> 12 != CASTLING and move >> 6 & 63 != NUMBERS[name[2:4]]:
            continue
        if name in (format_move(move, chess960), format_move(move, True)):
            return move
    raise IllegalMoveError(f"illegal move {text}")


def format_fen(diagram: Diagram) -> str:
    board = "/".join([diagram.board[start : start + 8] for start in range(56, -8, -8)])
    for run in range(8, 0, -1):
        board = board.replace("." * run, str(run))
    castling = _castling_field(diagram, 0).upper() + _castling_field(diagram, 56) if diagram.castling else "-"
    en_passant = SQUARES[diagram.en_passant] if diagram.en_passant else "-"
    return f"{board} {'wb'[diagram.turn]} {castling} {en_passant} {diagram.clock} {diagram.move_number}"


def _castling_field(diagram: Diagram, corner: int) -> str:
    """X-FEN: k and q name the outermost rooks, and a file any other."""
    rank = diagram.board[corner : corner + 8]
    king, rook = "kr" if corner else "KR"
    field = ""
    for file in range(7, -1, -1):
        if diagram.castling >> corner + file & 1:
            side, outside = ("k", rank[file + 1 :]) if file > rank.index(king) else ("q", rank[:file])
            field += "abcdefgh"[file] if rook in outside else side
    return field
