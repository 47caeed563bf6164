"""Reads FENs with python-chess, and hands positions to it."""

from collections.abc import Sequence
from itertools import takewhile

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
    for square, cell in zip(chess.SQUARES_180, (cell for row in cells for cell in row), strict=True):
        if cell.owner is not None:
            symbol = cell.label.lower() if cell.owner else cell.label
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    board.turn, board.castling_rights = not turn, board.rooks
    return board.fen()


def board_of(game: Chess) -> chess.Board:
    """The current position for python-chess, whose moves then name castling as ours do inside."""
    return chess.Board(format_fen(game.diagram()), chess960=True)


def move_of(game: Chess, move: chess.Move) -> int:
    return parse_move(game, move.uci(), True)
