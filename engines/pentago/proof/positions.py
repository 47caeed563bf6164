"""The proof's positions have White to move, and go by their canonical keys."""

from functools import cache

from plyworks.engines.core.result import Result
from plyworks.engines.pentago.coordinates import WHITE
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.rules import PentagoRules
from plyworks.engines.pentago.symmetry import canonical, stones_of


def key_of(game: PentagoRules) -> int:
    return canonical(*game.state()[:2])[0]


def game_of(key: int) -> Pentago:
    return Pentago(*stones_of(key), WHITE)


@cache
def _shared(key: int) -> int:
    """One object for a key, however many moves lead to it."""
    return key


def goals(game: Pentago) -> tuple[int, ...] | None:
    """The positions that White must win to win this one, hardest first. None if Black can end the game."""
    if game.result() is not Result.NONE:
        return () if game.result() is Result.P1_WIN else None
    if game.turn == WHITE:
        return (key_of(game),)
    scores: dict[int, int] = {}
    for move in game.moves():
        game.play(move)
        result = game.result()
        if result is Result.NONE:
            scores[_shared(key_of(game))] = game.static_score()
        game.undo()
        if result not in (Result.NONE, Result.P1_WIN):
            return None
    return tuple(sorted(scores, key=scores.__getitem__))
