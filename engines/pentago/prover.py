"""Puts questions about the moves of one position to the solver."""

from collections.abc import Sequence

from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.solver import COMPLETE, Solver

WHOLE_GAME = 36  # plies


class Stopped(Exception):
    """The solver met one of its limits."""


class Prover:
    """`plies` counts from this position, and `patience` is the solver's. Any question may raise Stopped."""

    def __init__(self, game: Pentago, moves: Sequence[int], solver: Solver) -> None:
        self.game = game
        self.moves = moves
        self.solver = solver
        self.mover = game.turn
        self.has_all_moves = len(set(moves)) == len(game.moves())

    def wins(self, move: int, plies: int = WHOLE_GAME, patience: int = COMPLETE) -> bool:
        return self._ask_after(move, self.mover, plies, patience)

    def loses(self, move: int, plies: int = WHOLE_GAME, patience: int = COMPLETE) -> bool:
        return self._ask_after(move, 1 - self.mover, plies, patience)

    def winning_move(self, plies: int = WHOLE_GAME, patience: int = COMPLETE) -> int | None:
        if not self._ask(self.mover, plies, patience):
            return None
        hint = self.game.hint(self.solver)
        if hint in self.moves:
            return hint
        horizons = (1, plies) if hint is None else (plies,)  # a win at once leaves no hint
        return next(
            (move for most in horizons for move in self.moves if self.wins(move, most, patience)), None
        )

    def saving_move(self, plies: int = WHOLE_GAME, patience: int = COMPLETE) -> int | None:
        """A move after which the solver finds no win for the opponent."""
        if self.has_all_moves and patience:
            if self._ask(1 - self.mover, plies, patience + 1):  # our own free move costs the opponent one
                return None
            if (hint := self.game.hint(self.solver)) is not None:
                return hint
        return next((move for move in self.moves if not self.loses(move, plies, patience)), None)

    def _ask(self, attacker: int, plies: int, patience: int) -> bool:
        answer = self.game.wins(self.solver, attacker, plies, patience)
        if answer is None:
            raise Stopped
        return answer

    def _ask_after(self, move: int, attacker: int, plies: int, patience: int) -> bool:
        self.game.play(move)
        try:
            return self._ask(attacker, plies - 1, patience)
        finally:
            self.game.undo()
