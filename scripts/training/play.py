"""The first stage: quick games by the teacher, from which positions are later drawn."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from plyworks.adapters import registry
from plyworks.arena.launch import default_dialect
from plyworks.engines.core.result import Result
from scripts.training.recipe import load_recipe
from scripts.training.teacher import Student, teach

GAMES_A_SHARD = 500
MOST_PLIES = 240
LOPSIDED = 500  # a game ends after ten plies in a row beyond this score


class PlayTask(NamedTuple):
    game: str
    shard: int  # also the seed
    teacher: Sequence[str]
    limit: str


def play_shard(task: PlayTask) -> tuple[int, bytes]:
    """The shard's number, and its games: a line of moves each, from the start position."""
    adapter, recipe, random = registry.load(task.game), load_recipe(task.game), Random(task.shard)
    lines = []

    def play() -> Student:
        game, opening, lopsided = adapter.start(), random.randint(2, 9), 0
        while game.ply < MOST_PLIES and lopsided < 10 and game.result() is Result.NONE:
            if recipe.is_stale(game):
                break
            if random.random() < (0.6 if game.ply < opening else 0.01):
                game.play(random.choice(game.moves()))
                continue
            best = (yield adapter.format_position(game), task.limit)[0]
            if best.score is None:
                break
            lopsided = lopsided + 1 if abs(best.score) > LOPSIDED else 0
            game.play(adapter.parse_move(game, best.pv[0]))
        lines.append(" ".join(map(adapter.format_move, game.history)) + "\n")

    teach(task.teacher, default_dialect(task.game), 1, (play() for _ in range(GAMES_A_SHARD)))
    return task.shard, "".join(lines).encode()
