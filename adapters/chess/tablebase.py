"""Syzygy tablebases, probed at the root."""

import os
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy

from plyworks.adapters.chess.fen import board_of
from plyworks.adapters.chess.notation import format_move
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.result import Result

WIN = 1000
CURSED_WIN = 1  # the fifty-move rule draws it, but the opponent may slip
DOUBTFUL_WIN = 2  # DTZ may be one ply short, and that ply decides
MOST_PIECES = 7


class Ruling(NamedTuple):
    moves: tuple[int, ...]  # those that keep the best result
    result: int | None  # 1, 0 or -1, under the fifty-move rule; None where DTZ's rounding hides it
    probes: int


class Tablebase:
    def __init__(self, folders: str) -> None:
        self._tables = chess.syzygy.Tablebase()
        paths = [path for folder in folders.split(os.pathsep) if folder for path in Path(folder).iterdir()]
        names = {path.name for path in paths if self._tables.add_file(path)}
        if not names:
            raise RecordError("it holds no Syzygy tables")
        for kind in (".rtbw", ".rtbz"):
            if not any(name.endswith(kind) for name in names):
                first, *others = sorted(Path(name).stem + kind for name in names)
                more = f" and {len(others)} more" if others else ""
                raise RecordError(f"it needs {kind} files too: {first}{more}")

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
        result = None if abs(best) == DOUBTFUL_WIN else (best > CURSED_WIN) - (best < -CURSED_WIN)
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
            return sign * CURSED_WIN
        if clock and abs(distance) + clock == 100:  # at a clock of 0, rounding never hides the result
            return sign * DOUBTFUL_WIN
        return sign * (WIN - (abs(distance) if clock or sign < 0 else 0))
