"""The solver's side of `best`: it looks for a win, and checks the move that alpha-beta wants."""

from contextlib import suppress
from dataclasses import replace

from plyworks.engines.core.player import Report
from plyworks.engines.pentago.prover import Prover, Stopped
from plyworks.engines.pentago.solver import COMPLETE

# Each degree of patience is tried while more cells than this are empty; then a complete search is as cheap.
PATIENCE_UNTIL = {0: 0, 1: 12, 2: 16, 3: 21, 4: 22, 5: 23, 6: 24, 8: 25, 10: 26}


class Proof:
    """Works in turns, each within the solver's limits. A turn takes up where the last one stopped."""

    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self.empty = prover.game.empty_cells()
        self.ladder = [*(level for level, cells in PATIENCE_UNTIL.items() if self.empty > cells), COMPLETE]
        self.no_win = -1  # the greatest patience at which the mover has no win
        self.held: dict[int, int] = {}  # the greatest patience at which each move holds
        self.refuted: set[int] = set()
        self.rescue: int | None = None  # the solver's move, for when alpha-beta's is refuted
        self.result: Report | None = None  # once the value of the position is proved
        self.patience = 0  # that proved it

    def advance(self, wanted: int) -> None:
        with suppress(Stopped):
            for patience in self.ladder:
                self.patience = patience
                self.result = self._attack(patience) or self._defend(wanted, patience)
                if self.result:
                    return
            self.result = Report((self.vet(wanted),), reason="proved a draw")

    def vet(self, wanted: int) -> int:
        """The wanted move, unless it is known to lose and another is not."""
        return self.rescue if wanted in self.refuted and self.rescue is not None else wanted

    def _attack(self, patience: int) -> Report | None:
        if patience <= self.no_win:
            return None
        move = self.prover.winning_move(patience=patience)
        if move is not None:
            return Report((move,), mate=self.empty, bound="lower", reason="proved a win")
        self.no_win = patience
        return None

    def _defend(self, wanted: int, patience: int) -> Report | None:
        for move in dict.fromkeys((wanted, self.rescue or wanted)):
            if move not in self.refuted:
                if self.held.get(move, -1) >= patience or not self.prover.loses(move, patience=patience):
                    self.held[move] = max(self.held.get(move, -1), patience)
                    return None
                self.refuted.add(move)
        for level in (patience, COMPLETE):
            rescue = self.prover.saving_move(patience=level)
            if rescue is None:
                return Report((self.vet(wanted),), mate=-self.empty, bound="upper", reason="proved a loss")
            if rescue not in self.refuted:
                self.rescue, self.held[rescue] = rescue, level
                break
        return None

    def sharpen(self, result: Report, exactly: bool = False) -> Report:
        """Finds the shortest win or the longest defence, as far as the solver's limits allow."""
        prover = self.prover
        with suppress(Stopped):
            for plies in range(1, self.empty + 1 if result.mate else 0):
                patience = COMPLETE if exactly or plies <= 6 else self.patience
                if (result.mate or 0) > 0:
                    if (move := prover.winning_move(plies, patience)) is not None:
                        return replace(result, pv=(move,), mate=plies, bound=None)
                elif prover.loses(result.pv[0], plies, patience):
                    if (move := prover.saving_move(plies, patience)) is None:
                        return replace(result, mate=-plies, bound=None)
                    result = replace(result, pv=(move,))
        return result
