"""Syzygy tablebases, probed at the root."""

import os
import struct
from collections.abc import Sequence
from typing import NamedTuple

import chess
import chess.syzygy

from adapters.chess.fen import board_of
from adapters.chess.notation import format_move
from engines.chess.game import Chess
from engines.core.clock import Clock
from engines.core.errors import RecordError
from engines.core.result import Result

WIN = 1000
MOST_PIECES = 7


class Ruling(NamedTuple):
    moves: tuple[int, ...]  # those that keep the best result
    result: int  # 1, 0 or -1, under the fifty-move rule
    probes: int


class Tablebase:
    def __init__(self, folders: str) -> None:
        self._tables = chess.syzygy.Tablebase()
        if not sum(self._tables.add_directory(folder) for folder in folders.split(os.pathsep) if folder):
            raise RecordError("it holds no Syzygy tables")

    def rule(self, game: Chess, moves: Sequence[int], clock: Clock) -> Ruling | None:
        """None if the tables lack the position or time is short. Raises RecordError if one is damaged."""
        diagram = game.diagram()
        if diagram.castling or 64 - diagram.board.count(".") > MOST_PIECES:
            return None
        board = board_of(game)
        ranks = {}
        for move in moves:
            if clock.is_past(clock.hard / 2):
                return None
            try:
                ranks[move] = self._rank(game, board, move)
            except KeyError:
                return None
            except (OSError, ValueError, IndexError, AssertionError, struct.error) as error:
                raise RecordError(f"a Syzygy table is damaged: {error}") from None
        best = max(ranks.values())
        result = (best > 1) - (best < -1)
        return Ruling(tuple(move for move in moves if ranks[move] == best), result, len(moves))

    def _rank(self, game: Chess, board: chess.Board, move: int) -> int:
        """Mate, then wins by their distance to a capture or pawn move, draws, and losses by the same."""
        game.play(move)
        result = game.result()
        game.undo()
        if result is not Result.NONE:
            return 0 if result is Result.DRAW else WIN + 1
        board.push_uci(format_move(move, True))
        try:
            distance, clock = -self._tables.probe_dtz(board), board.halfmove_clock
        finally:
            board.pop()
        sign = (distance > 0) - (distance < 0)
        if abs(distance) + clock > 100:
            return sign  # the fifty-move rule draws it, but the opponent may slip
        return sign * (WIN - (abs(distance) if clock or sign < 0 else 0))
