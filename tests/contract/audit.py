"""Lets tests call the methods that only the compiled search sees."""

from cython import cast, cclass, declare, sizeof
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import NO_SCORE, Candidate, CandidatePtr


@cclass
class Audit(Memory):
    game = declare(Game)
    out = declare(CandidatePtr)

    def __init__(self, game: Game):
        self.game = game
        self.out = cast(CandidatePtr, self.reserve(game.max_moves * sizeof(Candidate)))

    def verdict(self):
        score = self.game.verdict(1)
        return None if score == NO_SCORE else score

    def no_moves_score(self):
        return self.game.no_moves_score()

    def count_moves(self):
        return self.game.count_moves()

    def generate(self, kind):
        return [self.out[i].move for i in range(self.game.generate(kind, self.out))]

    def short_key(self, move):
        return self.game.short_key(move)

    def find_move(self, key):
        """The kind and the move, or None."""
        kind = self.game.find_move(key, self.out)
        return (kind, self.out[0].move) if kind else None

    def make_null(self):
        return self.game.make_null()

    def unmake_null(self):
        self.game.unmake_null()

    def threatens(self, move):
        return self.game.threatens(move)

    def can_repeat(self, height):
        return self.game.can_repeat(height)
