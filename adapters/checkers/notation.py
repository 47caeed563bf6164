"""Positions as PDN FEN, and moves as numbered squares."""

import re
from collections.abc import Sequence

from plyworks.engines.checkers.movegen import captures, path
from plyworks.engines.checkers.position import SQUARES, Position
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    PositionError,
    UnreadableMoveError,
)

SIDES = "BW"
LONGEST_QUOTE = 40


def quote(text: str) -> str:
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")


def parse_fen(text: str) -> Position:
    turn, *lists = (field.strip() for field in text.strip().upper().removesuffix(".").split(":", 3))
    if turn not in ("B", "W") or sorted(field[:1] for field in lists) != list(SIDES):
        raise PositionError("a position is the side to move, then both sides' squares: B:W21-32:B1-12")
    (black, black_kings), (white, white_kings) = (_parse_pieces(field[1:]) for field in sorted(lists))
    return Position(black, white, black_kings | white_kings, SIDES.index(turn))


def _parse_pieces(text: str) -> tuple[frozenset[int], frozenset[int]]:
    """All of one side's squares, and those of its kings."""
    pieces: dict[int, bool] = {}
    for item in text.split(",") if text.strip() else ():
        found = re.fullmatch(r"(K?)([0-9]{1,2})(?:-([0-9]{1,2}))?", item.strip())
        squares = range(int(found[2]), int(found[3] or found[2]) + 1) if found else None
        if not found or not squares:
            raise PositionError(f"{quote(item)} is not a square or a rising range of squares")
        for square in squares:
            if square in pieces:
                raise PositionError(f"square {square} holds two pieces")
            pieces[square] = bool(found[1])
    return frozenset(pieces), frozenset(square for square, king in pieces.items() if king)


def format_fen(position: Position) -> str:
    white, black = (
        ",".join(f"K{square}" if square in position.kings else str(square) for square in sorted(squares))
        for squares in (position.white, position.black)
    )
    return f"{SIDES[position.turn]}:W{white}:B{black}"


def format_move(move: int) -> str:
    return ("x" if captures(move) else "-").join(map(str, path(move)))


def parse_squares(text: str) -> list[int]:
    """The numbers in a move. Either separator serves for any move: old records mix them up."""
    if not re.fullmatch(r"[0-9]{1,2}(?:[-xX][0-9]{1,2}){1,12}", text):
        raise UnreadableMoveError(f"{quote(text)} is not a move such as 11-15 or 1x10x19")
    squares = [int(number) for number in re.split("[-xX]", text)]
    if not all(square in SQUARES for square in squares):
        raise UnreadableMoveError(f"{text} is off the board: squares run from 1 to 32")
    return squares


def fitting_moves(game: CheckersRules, text: str) -> list[int]:
    return moves_through(game, parse_squares(text))


def moves_through(game: CheckersRules, squares: list[int]) -> list[int]:
    """A capture may leave out any of the squares between its first and last."""
    paths = {move: path(move) for move in game.moves()}
    fitting = [move for move in paths if paths[move] == squares]
    return fitting or [move for move in paths if _abridges(squares, paths[move])]


def parse_move(game: CheckersRules, text: str) -> int:
    fitting = fitting_moves(game, text)
    if len(fitting) > 1:
        raise AmbiguousMoveError(f"{text} is ambiguous: {' or '.join(map(format_move, fitting))}")
    if not fitting:
        raise illegal(game, text)
    return fitting[0]


def illegal(game: CheckersRules, text: str) -> IllegalMoveError:
    return IllegalMoveError(f"{text} is illegal: {objection(game, parse_squares(text))}")


def objection(game: CheckersRules, squares: Sequence[int]) -> str:
    """Why no move starts with these squares."""
    position, origin, target = game.position(), squares[0], squares[-1]
    sides = (position.black, position.white)
    if origin not in sides[game.turn]:
        theirs = origin in sides[1 - game.turn]
        return f"the piece on {origin} is the opponent's" if theirs else f"there is no piece on {origin}"
    if game.threatened:
        jumps = " or ".join(map(format_move, game.moves()[:4]))
        return f"a capture is compulsory and must be completed: {jumps}"
    if len(squares) == 1:
        return f"the piece on {origin} is blocked"
    if target in position.black | position.white:
        return f"square {target} is taken"
    rows_ahead = ((target - 1) // 4 - (origin - 1) // 4) * (-1 if game.turn else 1)
    if rows_ahead < 0 and origin not in position.kings:
        return "only a king moves backward"
    return "a piece steps one square diagonally, or jumps an enemy"


def _abridges(squares: Sequence[int], whole: Sequence[int]) -> bool:
    middle = iter(whole[1:-1])
    return (squares[0], squares[-1]) == (whole[0], whole[-1]) and all(s in middle for s in squares[1:-1])
