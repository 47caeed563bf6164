"""The UCT Player."""

from collections.abc import Sequence
from math import log

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.game import Game
from plyworks.engines.core.mcts import Playout, Tree
from plyworks.engines.core.memory import check_room
from plyworks.engines.core.player import Limits, Player, Report, Reporter, Settings

PLAYOUTS_A_PLY = 2000  # what a depth limit buys
FIRST_BATCH = 1 << 16  # playouts before the first report; each batch doubles the total
LARGEST_BATCH = 1 << 22


class Uct(Player):
    """Plays the move with the best win rate, on one thread. `Hash` bounds its tree; a node is a playout."""

    def configure(self, settings: Settings) -> None:
        try:
            check_room(settings.hash_mb)  # each search makes its own tree
        except MemoryError:
            raise OptionError(f"cannot allocate {settings.hash_mb} MB for Hash") from None
        super().configure(settings)

    def playout(self, game: Game, seed: int) -> Playout:
        """The playouts, on a game of their own."""
        return Playout(game.copy(), seed)

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        return self.search(game, limits.moves or game.moves(), limits, clock, report)

    def search(self, game: Game, moves: Sequence[int], limits: Limits, clock: Clock, report: Reporter) -> int:
        playout = self.playout(game, self.random.getrandbits(64))
        tree = Tree(playout, list(dict.fromkeys(moves)), self.settings.hash_mb, limits.depth)
        budget = playout_budget(limits)
        if len(moves) == 1 and clock.is_game_clock:
            budget = min(budget, PLAYOUTS_A_PLY)
        while True:
            batch = min(max(tree.playouts(), FIRST_BATCH), LARGEST_BATCH, budget - tree.playouts())
            tree.grow(batch, clock)
            move = self.report_lines(tree, report)
            if tree.playouts() >= budget or clock.is_past(clock.soft):
                return move

    def report_lines(self, tree: Tree, report: Reporter) -> int:
        lines = sorted(tree.lines(), key=lambda line: -line[0])[: self.settings.multipv]
        for number, (rate, pv) in enumerate(lines, 1):
            report(
                Report(
                    pv,
                    score_for(rate),
                    depth=tree.deepest,
                    nodes=tree.playouts(),
                    line=number,
                    hashfull=tree.fullness(),
                    reason=f"The move scored {rate:.0%} in trial games played to the end."
                    if rate >= 0
                    else "There was no time to try the move.",
                    scored=rate >= 0,
                )
            )
        return lines[0][1][0]


def playout_budget(limits: Limits) -> int:
    plies = [limit for limit in (limits.depth, limits.mate) if limit is not None]
    return min([limits.most_nodes, *(max(limit, 1) * PLAYOUTS_A_PLY for limit in plies)])


def score_for(rate: float) -> int:
    """A win rate on the usual scale, where 100 wins about 64%."""
    odds = (rate + 0.001) / (1.001 - rate) if rate >= 0 else 1
    return round(400 * log(odds, 10))
