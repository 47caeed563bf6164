"""The style `mcts`: a short forced win, else UCT among the least dangerous moves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.mcts import Playout
from plyworks.engines.core.player import Limits, Report, Reporter
from plyworks.engines.core.uct import Uct
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.playout import WinAwarePlayout
from plyworks.engines.pentago.prover import WHOLE_GAME, Prover, Stopped
from plyworks.engines.pentago.rules import PentagoRules
from plyworks.engines.pentago.solver import Solver

LONGEST_WIN = 5  # plies
# A filter drops the moves that lose within so many plies, the move itself included: the opponent's five,
# a win in one, a forced win two plies later, and four plies later.
FILTERS = (1, 2, 4, 6)


class Mcts(Uct):
    def playout(self, game: Game, seed: int) -> Playout:
        assert isinstance(game, PentagoRules)
        return WinAwarePlayout(PentagoRules(*game.state()), seed)

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Pentago)
        moves = limits.moves or game.moves()
        horizon = min(limits.depth or WHOLE_GAME, WHOLE_GAME)
        solver = Solver(1)
        solver.limit(clock, clock.soft / 2, limits.most_nodes // 2)
        prover = Prover(game, moves, solver)
        with suppress(Stopped):
            for plies in range(1, min(limits.mate or LONGEST_WIN, horizon) + 1):
                if (move := prover.winning_move(plies)) is not None:
                    report(
                        Report((move,), mate=plies, depth=plies, nodes=solver.nodes, reason="a forced win")
                    )
                    return move
        safest = least_dangerous(prover, moves, horizon)

        def report_total(line: Report) -> None:
            report(replace(line, nodes=line.nodes + solver.nodes))

        rest = replace(limits, nodes=limits.most_nodes - solver.nodes)
        return self.search(game, safest, rest, clock, report_total)


def least_dangerous(prover: Prover, moves: Sequence[int], horizon: int = WHOLE_GAME) -> Sequence[int]:
    """A filter that would leave no move is skipped, and one that does not finish is dropped."""
    with suppress(Stopped):
        for plies in (plies for plies in FILTERS if plies <= horizon):
            moves = [move for move in moves if not prover.loses(move, plies)] or moves
    return moves
