"""The style `symmetry`: b2 on a square and then the mirror of every move, else a random move."""

from plyworks.engines.chomp.rules import Chomp
from plyworks.engines.chomp.shapes import B2, POISON, bite, decode, encode, height
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Reporter


def is_square(shape: bytes) -> bool:
    return shape[0] == height(shape) > 1 and shape[shape[0] - 1] == shape[0]


def is_mirroring(game: Chomp) -> bool:
    """Whether the side to move has played b2 on a square."""
    shape = game.first_shape
    for ply, move in enumerate(game.history):
        if move == B2:
            return is_square(shape) and (len(game.history) - ply) % 2 == 0
        shape = bite(shape, move)
    return False


class Symmetry(Player):
    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Chomp)
        move, reason = self.pick(game, [move for move in limits.moves or game.moves() if move != POISON])
        report(Report((move,), nodes=1, reason=reason, scored=False))
        return move

    def pick(self, game: Chomp, moves: list[int]) -> tuple[int, str]:
        if not moves:
            return POISON, "Only the poisoned square is left."
        if is_square(game.shape()) and B2 in moves:
            return B2, "On a square board, b2 leaves two equal arms to mirror."
        if is_mirroring(game):
            column, row = decode(game.history[-1])
            if encode(row, column) in moves:
                return encode(row, column), "This mirrors the last bite, and keeps the arms equal."
        return self.random.choice(moves), "There is nothing to mirror, so this bite is chosen at random."
