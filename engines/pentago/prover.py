"""Puts questions about the moves of one position to the solver."""

from collections.abc import Sequence

from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.solver import UNLIMITED, Solver
from plyworks.engines.pentago.solver_threads import search_together

WHOLE_GAME = 36  # plies


class Stopped(Exception):
    """The solver met one of its limits."""


class Prover:
    """`plies` counts from this position. Any question may raise Stopped."""

    def __init__(
        self, game: Pentago, moves: Sequence[int], solver: Solver, helpers: Sequence[Solver] = ()
    ) -> None:
        self.game = game
        self.moves = moves
        self.solver = solver
        self.helpers = helpers  # one for each further thread
        self.mover = game.turn
        self.has_all_moves = len(set(moves)) == len(game.moves())

    def wins(self, move: int, plies: int = WHOLE_GAME, quiet_moves: int = UNLIMITED) -> bool:
        return self._ask_after(move, self.mover, plies, quiet_moves)

    def loses(self, move: int, plies: int = WHOLE_GAME, quiet_moves: int = UNLIMITED) -> bool:
        return self._ask_after(move, 1 - self.mover, plies, quiet_moves)

    def winning_move(self, plies: int = WHOLE_GAME, quiet_moves: int = UNLIMITED) -> int | None:
        if not self._ask(self.mover, plies, quiet_moves):
            return None
        found = self.game.solver_move(self.solver)
        if found in self.moves:
            return found
        horizons = (1, plies) if found is None else (plies,)  # a win at once is found without a search
        return next(
            (move for most in horizons for move in self.moves if self.wins(move, most, quiet_moves)), None
        )

    def saving_move(self, plies: int = WHOLE_GAME, quiet_moves: int = UNLIMITED) -> int | None:
        """A move after which the solver finds no win for the opponent."""
        if self.has_all_moves and quiet_moves:
            if self._ask(1 - self.mover, plies, quiet_moves + 1):  # the solver charges one for this move
                return None
            if (found := self.game.solver_move(self.solver)) is not None:
                return found
        return next((move for move in self.moves if not self.loses(move, plies, quiet_moves)), None)

    def _ask(self, attacker: int, plies: int, quiet_moves: int) -> bool:
        answer = search_together(
            self.game,
            self.solver,
            self.helpers,
            lambda game, solver: game.wins(solver, attacker, plies, quiet_moves),
        )
        if answer is None:
            raise Stopped
        return answer

    def _ask_after(self, move: int, attacker: int, plies: int, quiet_moves: int) -> bool:
        self.game.play(move)
        try:
            return self._ask(attacker, plies - 1, quiet_moves)
        finally:
            self.game.undo()
