"""Builds the game that a host describes by a position and moves."""

from collections.abc import Sequence
from typing import Any

from plyworks.engines.core.errors import InputError
from plyworks.engines.core.game import Game
from plyworks.protocol.adapter import Adapter

MAX_GAME_PLY = 12_000


class Replayer:
    """Hosts send the whole game at every move, so only what differs from the last one is played."""

    def __init__(self, adapter: Adapter[Any]) -> None:
        self._adapter = adapter
        self._game: Game | None = None
        self._position: str | None = None
        self._words: list[str] = []
        self._moves: list[int] = []

    def replay(self, position: str | None, words: list[str]) -> Game:
        """The game after these moves; None is the start position. An error leaves the last game as it was."""
        if len(words) > MAX_GAME_PLY:
            raise InputError(f"a game is limited to {MAX_GAME_PLY} plies")
        game = self._game
        if game is not None and position == self._position and game.history == self._moves:
            self._continue(game, words)
        else:
            game = self._adapter.start() if position is None else self._adapter.parse_position(position)
            self._play(game, words)
        self._game, self._position, self._words, self._moves = game, position, words, game.history.copy()
        return game

    def _continue(self, game: Game, words: list[str]) -> None:
        shared = _shared_length(self._words, words)
        _rewind(game, shared)
        try:
            self._play(game, words[shared:])
        except InputError:
            _rewind(game, shared)
            for move in self._moves[shared:]:
                game.play(move)
            raise

    def _play(self, game: Game, words: Sequence[str]) -> None:
        for word in words:
            try:
                game.play(self._adapter.parse_move(game, word))
            except InputError as error:
                move = "" if word.lower() in str(error).lower() else f" ({word})"
                raise type(error)(f"move {len(game.history) + 1}{move}: {error}") from None


def _shared_length(old: list[str], new: list[str]) -> int:
    length = min(len(old), len(new))
    if old[:length] == new[:length]:
        return length
    return next(index for index in range(length) if old[index] != new[index])


def _rewind(game: Game, length: int) -> None:
    while len(game.history) > length:
        game.undo()
