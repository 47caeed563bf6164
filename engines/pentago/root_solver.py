"""The solver's side of `best`: it looks for a win, and checks the move that alpha-beta wants."""

from contextlib import suppress
from dataclasses import replace

from plyworks.engines.core.player import Report
from plyworks.engines.pentago.prover import WHOLE_GAME, Prover, Stopped
from plyworks.engines.pentago.solver import UNLIMITED

# Each budget of quiet moves is tried while more cells than this are empty; then full width is as cheap.
BUDGET_UNTIL = {0: 0, 1: 12, 2: 16, 3: 21, 4: 22, 5: 23, 6: 24, 8: 25, 10: 26}
EXACT_DISTANCE = 6  # plies up to which even a brief search for the distance is full-width


def budgets(empty_cells: int) -> list[int]:
    return [*(budget for budget, cells in BUDGET_UNTIL.items() if empty_cells > cells), UNLIMITED]


class RootSolver:
    """Iterative deepening over budgets of quiet moves. `advance` resumes where a limit stopped it."""

    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self.empty = prover.game.empty_cells()
        self.budgets = budgets(self.empty)
        self.no_win = -1  # the greatest budget at which the mover has no win
        self.held: dict[int, int] = {}  # the greatest budget at which each move holds
        self.refuted: set[int] = set()
        self.alternative: int | None = None  # the solver's move, for when alpha-beta's is refuted
        self.result: Report | None = None  # once the value of the position is proved
        self.quiet_moves = 0  # the budget that proved it

    def advance(self, candidate: int) -> None:
        with suppress(Stopped):
            for quiet_moves in self.budgets:
                self.quiet_moves = quiet_moves
                self.result = self._attack(quiet_moves) or self._defend(candidate, quiet_moves)
                if self.result:
                    return
            self.result = Report((self.unrefuted(candidate),), reason="proved a draw")

    def find_win(self, plies: int = WHOLE_GAME) -> Report | None:
        """`advance`, for a win alone. Raises Stopped."""
        for quiet_moves in self.budgets:
            self.quiet_moves = quiet_moves
            self.result = self._attack(quiet_moves, plies)
            if self.result:
                break
        return self.result

    def unrefuted(self, candidate: int) -> int:
        """The candidate, unless it is known to lose and another is not."""
        return self.alternative if candidate in self.refuted and self.alternative is not None else candidate

    def _attack(self, quiet_moves: int, plies: int = WHOLE_GAME) -> Report | None:
        if quiet_moves <= self.no_win:
            return None
        move = self.prover.winning_move(plies, quiet_moves)
        if move is not None:
            return Report((move,), mate=min(plies, self.empty), bound="lower", reason="proved a win")
        if plies >= self.empty:
            self.no_win = quiet_moves
        return None

    def _defend(self, candidate: int, quiet_moves: int) -> Report | None:
        for move in dict.fromkeys((candidate, self.alternative or candidate)):
            if move not in self.refuted:
                if self.held.get(move, -1) >= quiet_moves or not self.prover.loses(
                    move, quiet_moves=quiet_moves
                ):
                    self.held[move] = max(self.held.get(move, -1), quiet_moves)
                    return None
                self.refuted.add(move)
        for budget in (quiet_moves, UNLIMITED):
            alternative = self.prover.saving_move(quiet_moves=budget)
            if alternative is None:
                return Report(
                    (self.unrefuted(candidate),), mate=-self.empty, bound="upper", reason="proved a loss"
                )
            if alternative not in self.refuted:
                self.alternative, self.held[alternative] = alternative, budget
                break
        return None

    def find_distance(self, result: Report, exactly: bool = False) -> Report:
        """Finds the shortest win or the longest defence, as far as the solver's limits allow."""
        prover = self.prover
        with suppress(Stopped):
            for plies in range(1, self.empty + 1 if result.mate else 0):
                quiet_moves = UNLIMITED if exactly or plies <= EXACT_DISTANCE else self.quiet_moves
                if (result.mate or 0) > 0:
                    if (move := prover.winning_move(plies, quiet_moves)) is not None:
                        return replace(result, pv=(move,), mate=plies, bound=None)
                elif prover.loses(result.pv[0], plies, quiet_moves):
                    if (move := prover.saving_move(plies, quiet_moves)) is None:
                        return replace(result, mate=-plies, bound=None)
                    result = replace(result, pv=(move,))
        return result
