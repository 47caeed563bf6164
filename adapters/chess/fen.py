"""Reads FENs with python-chess, and hands positions to it."""

import re
from collections.abc import Sequence
from itertools import takewhile
from random import randrange

import chess

from plyworks.adapters.chess.notation import format_fen, parse_move
from plyworks.engines.chess.diagram import Diagram
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.errors import PositionError
from plyworks.protocol.adapter import Cell


def parse_fen(text: str, chess960: bool) -> Diagram:
    """The move counters may be missing, and EPD operations may follow."""
    fields = text.partition(";")[0].split()
    counters = takewhile(lambda field: not field[0].isalpha(), fields[4:6])
    try:
        board = chess.Board(" ".join([*fields[:4], *counters]), chess960=chess960)
    except ValueError as error:
        raise PositionError(f"bad FEN: {str(error).partition(': ')[0]}") from None
    board.promoted = chess.BB_EMPTY
    letters = "".join(str(board.piece_at(square) or ".") for square in chess.SQUARES)
    rights = board.clean_castling_rights()
    turn = int(board.turn == chess.BLACK)
    return Diagram(letters, turn, rights, board.ep_square or 0, board.halfmove_clock, board.fullmove_number)


def fen_of(cells: Sequence[Sequence[Cell]], turn: int, chess960: bool) -> str:
    """Rows from the top, with every castling right that the kings and rooks allow."""
    board = chess.Board(None, chess960=chess960)
    for square, cell in zip(chess.SQUARES, (cell for row in reversed(cells) for cell in row), strict=True):
        if cell.owner is not None:
            symbol = cell.label.lower() if cell.owner else cell.label
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    board.turn, board.castling_rights = not turn, board.rooks
    return board.fen()


def needs_chess960(fen: str) -> bool:
    """Whether the castling rights could arise only in Chess960. Rights that fit neither game are stale."""
    fields = fen.partition(";")[0].split()[:3]
    if len(fields) < 3 or fields[2] == "-":
        return False
    try:
        board = chess.Board(" ".join(fields), chess960=True)
    except ValueError:
        return False
    rooks = chess.SquareSet(board.clean_castling_rights())
    if not board.has_chess960_castling_rights() or len(rooks) != len(fields[2]):
        return False
    kings = {chess.square_file(board.king(rook < 8) or 0) for rook in rooks}
    files = {chess.square_file(rook) for rook in rooks}
    return len(kings) == 1 and len({file < min(kings) for file in files}) == len(files)


def numbered_start(text: str) -> str | None:
    """The FEN of a Chess960 start, if the text is its number or `random`."""
    word = text.strip().lower()
    if word != "random" and not re.fullmatch("-?[0-9]{1,9}", word):
        return None
    number = randrange(960) if word == "random" else int(word)
    if not 0 <= number < 960:
        raise PositionError(f"Chess960's positions are numbered 0 to 959, not {number}")
    return chess.Board.from_chess960_pos(number).fen()


def board_of(game: Chess) -> chess.Board:
    """The current position for python-chess, whose moves then name castling as ours do inside."""
    return chess.Board(format_fen(game.diagram()), chess960=True)


def move_of(game: Chess, move: chess.Move) -> int:
    return parse_move(game, move.uci(), True)
