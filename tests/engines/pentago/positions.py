"""Positions for Pentago Swap's tests."""

from random import Random

from plyworks.engines.core.result import Result
from plyworks.engines.pentago.game import Pentago


def random_positions(count, empty_cells, seed):
    """Random play that avoids ending the game, so that fours and unaligned fives are common."""
    random = Random(seed)
    while count:
        game = Pentago()
        for _ in range(200):
            game.play(random.choice(game.moves()))
            if game.result() is not Result.NONE:
                game.undo()
            elif game.empty_cells() == empty_cells:
                count -= 1
                yield game
                break
