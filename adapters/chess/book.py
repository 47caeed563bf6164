"""Polyglot opening books."""

from pathlib import Path

import chess.polyglot

from plyworks.adapters.chess.fen import board_of, move_of
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.errors import RecordError

SPOT_CHECKS = 64


class Book:
    def __init__(self, path: Path) -> None:
        size = path.stat().st_size
        if not path.is_file() or not size or size % chess.polyglot.ENTRY_STRUCT.size:
            raise RecordError("it is not a Polyglot book")
        self._reader = reader = chess.polyglot.open_reader(path)
        keys = [reader[index].key for index in range(0, len(reader), len(reader) // SPOT_CHECKS + 1)]
        if keys != sorted(keys):
            raise RecordError("it is not a Polyglot book: its entries are out of order")

    def weights(self, game: Chess) -> dict[int, int]:
        """The book's legal moves here, each with its weight."""
        return {move_of(game, entry.move): entry.weight for entry in self._reader.find_all(board_of(game))}
