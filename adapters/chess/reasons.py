"""Why a game of chess ended, and why a move is refused."""

import chess

from plyworks.adapters.chess.fen import board_of
from plyworks.engines.chess.game import Chess


def ending(game: Chess) -> str:
    if not game.moves():
        return "checkmate" if game.threatened else "stalemate"
    if not game.countdown:
        return "fifty moves each without a capture or a pawn move"
    return "insufficient material" if board_of(game).is_insufficient_material() else "threefold repetition"


def objection(game: Chess, origin: int, target: int | None) -> str:
    """Why the piece on a square cannot go to the target, or with None anywhere."""
    board, square = board_of(game), chess.square_name(origin)
    piece = board.piece_at(origin)
    if piece is None:
        return f"there is no piece on {square}"
    name = chess.piece_name(piece.piece_type)
    if piece.color != board.turn:
        return f"the {name} on {square} is the opponent's"
    targets = chess.BB_ALL if target is None else chess.BB_SQUARES[target]
    if any(board.generate_pseudo_legal_moves(chess.BB_SQUARES[origin], targets)):
        if piece.piece_type == chess.KING:
            return "the king cannot move into check"
        return "the king is in check" if board.is_check() else f"the {name} is pinned to its king"
    if target is None:
        return f"the {name} on {square} has no move"
    if piece.piece_type == chess.KING and _is_castling(board, origin, target):
        return castling_objection(game, target > origin)
    if board.color_at(target) == board.turn:
        return f"your own piece is on {chess.square_name(target)}"
    return _movement(piece, origin, target)


def castling_objection(game: Chess, kingside: bool) -> str:
    board = board_of(game)
    if not (board.has_kingside_castling_rights if kingside else board.has_queenside_castling_rights)(
        board.turn
    ):
        return "castling needs a king and a rook that have not moved"
    if board.is_check():
        return "the king cannot castle out of check"
    return "castling needs empty squares for the king and the rook, and none of the king's attacked"


def _is_castling(board: chess.Board, origin: int, target: int) -> bool:
    home = 0 if board.turn == chess.WHITE else 7
    onto_rook = board.piece_at(target) == chess.Piece(chess.ROOK, board.turn)
    return origin // 8 == target // 8 == home and (onto_rook or abs(target - origin) == 2)


def _movement(piece: chess.Piece, origin: int, target: int) -> str:
    if piece.piece_type == chess.PAWN:
        return "a pawn goes forward onto an empty square, or two from its start, and captures diagonally"
    alone = chess.BaseBoard.empty()
    alone.set_piece_at(origin, piece)
    if target in alone.attacks(origin):
        return "another piece is in the way"
    return {
        chess.KNIGHT: "a knight moves two squares one way and one across",
        chess.BISHOP: "a bishop moves along a diagonal",
        chess.ROOK: "a rook moves along a rank or a file",
        chess.QUEEN: "a queen moves along a rank, a file or a diagonal",
        chess.KING: "a king moves one square",
    }[piece.piece_type]
