"""Moves as people type them: `Nf3`, `nf3`, `e2 e4`, `Ng1-f3`, `0-0`, `e8q`."""

import re
from functools import cache

from plyworks.adapters.chess.notation import CASTLING, NUMBERS, SQUARES, SUFFIXES, format_move, squares_of
from plyworks.adapters.chess.reasons import castling_objection, objection
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.errors import AmbiguousMoveError, IllegalMoveError, UnreadableMoveError

FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBNKQRBN", "♙♟\ufe0e\ufe0f")
FILLER = re.compile(r"e\.p\.|[\sxX:,=()+#!?\u2013-]")
NAMES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
SHAPE = "([a-h]?)([1-8]?)([a-h][1-8])([qrbn]?)"  # the origin's file and rank, the target, a promotion


def read_move(game: Chess, text: str, chess960: bool) -> int:
    word = FILLER.sub("", text.translate(FIGURINES))
    if word == "0000":
        raise IllegalMoveError("a null move cannot be played")
    if re.fullmatch("[oO0]{2,3}", word):
        return _castle(game, text, kingside=len(word) == 2)
    readings = _readings(word)
    if not readings:
        raise UnreadableMoveError(f"'{text}' is not a move such as Nf3, e4 or e2e4")
    fits = [_fitting(game, reading, chess960) for reading in readings]
    # As in SAN, `bxc3` is the pawn's move if it has one. In capitals it could be either.
    moves = [move for fit in fits for move in fit] if word.isupper() else next(filter(None, fits), [])
    if len(moves) > 1:
        names = " or ".join(format_move(move, chess960) for move in moves)
        raise AmbiguousMoveError(f"{text} is ambiguous: {names}")
    if not moves:
        raise IllegalMoveError(f"{text} is illegal: {_objection(game, readings[0])}")
    return moves[0]


def _readings(word: str) -> list[tuple[str, ...]]:
    """The piece, if one is meant, and the parts of SHAPE. A leading `b` is a file or a bishop."""
    readings: list[tuple[str, ...]] = []
    if (found := re.fullmatch(SHAPE, word.lower())) and (word[0] != "B" or not word[1].islower()):
        file, rank, target, promotion = found.groups()
        readings.append(("" if file and rank else "p", file or target[0], rank, target, promotion))
        if file and rank:
            return readings
    if found := re.fullmatch(f"([kqrbnp]){SHAPE}", word.lower()):
        readings.append(found.groups())
    return readings


def _origins(game: Chess, piece: str, file: str, rank: str) -> list[int]:
    board, letter = game.diagram().board, piece if game.turn else piece.upper()
    return [square for square in _squares(file, rank) if not piece or board[square] == letter]


@cache
def _squares(file: str, rank: str) -> list[int]:
    return [square for square, name in enumerate(SQUARES) if name.startswith(file) and name.endswith(rank)]


def _fitting(game: Chess, reading: tuple[str, ...], chess960: bool) -> list[int]:
    piece, file, rank, target, promotion = reading
    to = NUMBERS[target]
    return [
        move
        for origin in _origins(game, piece, file, rank)
        for move in game.moves_from(origin)
        if (move >> 6 & 63 == to or (move >> 12 == CASTLING and squares_of(move, chess960)[1] == to))
        and promotion in ("", SUFFIXES[move >> 12])
    ]


def _objection(game: Chess, reading: tuple[str, ...]) -> str:
    piece, file, rank, target, promotion = reading
    if promotion and _fitting(game, (*reading[:4], ""), False):
        return "only a pawn on the last rank is promoted"
    reasons = {objection(game, origin, NUMBERS[target]) for origin in _origins(game, piece, file, rank)}
    checks = sorted(reason for reason in reasons if "check" in reason or "pinned" in reason)
    return (
        checks[0]
        if checks
        else reasons.pop()
        if len(reasons) == 1
        else f"no {NAMES[piece]} can go to {target}"
    )


def _castle(game: Chess, text: str, kingside: bool) -> int:
    for move in game.moves():
        if move >> 12 == CASTLING and (move >> 6 & 63 > move & 63) == kingside:
            return move
    raise IllegalMoveError(f"{text} is illegal: {castling_objection(game, kingside)}")
