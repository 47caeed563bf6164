"""The style `best`: alpha-beta and the solver take turns, until time is up or the result is proved."""

from contextlib import suppress
from dataclasses import replace

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import MAX_SKILL, Limits, Player, Report, Reporter, Settings
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.prover import Prover, Stopped
from plyworks.engines.pentago.root_solver import RootSolver
from plyworks.engines.pentago.solver import Solver

PARAMETERS = SearchParameters(
    max_height=40,
    continuation_size=72,
    aspiration_window=40,
    rfp_depth=3,
    rfp_margin=200,
    nmp_reduction=2,
    lmp_base=8,
    lmp_scale=32,
    lmr_scale=500,
    lmr_base=500,
    qsearch_margin=1,
)
TIME_FACTOR = 2.5  # a game is decided in far fewer moves than the time manager expects
DISTANCE_NODES = 100_000  # solver nodes for the distance of a proved result
FALLBACK_DEPTH = 4  # of the search for a move when `go mate` finds no win


def solver_share(empty_cells: int) -> int:
    """Solver nodes for each node of alpha-beta, which takes as long as about thirty of them."""
    return 300 if empty_cells <= 20 else 50 if empty_cells <= 24 else 15 if empty_cells <= 30 else 2


class Best(Player):
    """Each of the two searches has half of `Hash`."""

    def __init__(self) -> None:
        super().__init__()
        self.alphabeta = AlphaBeta(PARAMETERS)
        self.solver = Solver(self.settings.hash_mb / 2)
        self.configure(self.settings)

    def configure(self, settings: Settings) -> None:
        try:
            solver = (
                self.solver if settings.hash_mb == self.settings.hash_mb else Solver(settings.hash_mb / 2)
            )
            self.alphabeta.configure(replace(settings, hash_mb=max(settings.hash_mb // 2, 1)))
        except (MemoryError, OptionError):
            raise OptionError(f"cannot allocate {settings.hash_mb} MB for Hash") from None
        self.solver = solver
        super().configure(settings)

    def prepare(self) -> None:
        self.alphabeta.prepare()

    def new_game(self) -> None:
        super().new_game()
        self.alphabeta.new_game()
        self.solver.clear()

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Pentago)
        clock.set_limits(clock.soft * TIME_FACTOR, clock.hard)
        if self.settings.multipv > 1 or self.settings.skill < MAX_SKILL:
            return self.alphabeta.choose(game, limits, clock, report)
        search = Search(Prover(game, limits.moves or game.moves(), self.solver), limits, clock, report)
        if limits.mate:
            search.find_mate(limits.mate)
            limits = replace(limits, mate=None, depth=min(limits.depth or FALLBACK_DEPTH, FALLBACK_DEPTH))
        if not search.root.result:
            half = None if limits.nodes is None else limits.nodes // 2
            shared = replace(limits, nodes=half, is_done=lambda: search.root.result is not None)
            self.alphabeta.choose(game, shared, clock, search.after_depth)
        if not search.root.result:
            search.finish(may_continue=limits.depth is None)
        return search.conclude(is_brief=clock.is_game_clock or limits.depth is not None)


class Search:
    """One move's thinking: gives the solver its turns, and makes one set of reports from both searches."""

    def __init__(self, prover: Prover, limits: Limits, clock: Clock, report: Reporter) -> None:
        self.root = RootSolver(prover)
        self.solver = prover.solver
        self.clock = clock
        self.report = report
        self.first_node = self.solver.nodes
        self.most_nodes = 2**62 if limits.nodes is None else limits.nodes // 2
        self.latest = Report((prover.moves[0],), scored=False)  # from alpha-beta
        self.sent: Report | None = None

    def spent(self) -> int:
        return self.solver.nodes - self.first_node

    def limit_solver(self, total: int) -> None:
        self.solver.limit(self.clock, self.clock.soft, min(total, self.most_nodes) - self.spent())

    def find_mate(self, plies: int) -> None:
        self.limit_solver(self.most_nodes)
        with suppress(Stopped):
            for horizon in range(1, min(plies, self.root.empty) + 1):
                if (move := self.root.prover.winning_move(horizon)) is not None:
                    self.root.result = Report((move,), mate=horizon, reason="proved a win")
                    return

    def after_depth(self, line: Report) -> None:
        if self.root.result:
            return
        self.latest = line
        self.limit_solver(line.nodes * solver_share(self.root.empty))
        self.root.advance(line.pv[0])
        if not self.root.result:
            self.send(self.unrefuted_line())

    def finish(self, may_continue: bool) -> None:
        """The solver gets any time that alpha-beta leaves."""
        is_forced = self.clock.is_game_clock and len(self.root.prover.game.root_moves()) == 1
        if may_continue and self.latest.mate is None and not is_forced:
            self.limit_solver(self.most_nodes)
            self.root.advance(self.latest.pv[0])

    def conclude(self, is_brief: bool) -> int:
        line = self.root.result or self.unrefuted_line()
        if line.bound:
            self.limit_solver(self.spent() + DISTANCE_NODES if is_brief else self.most_nodes)
            line = self.root.find_distance(line)
            if not is_brief:
                self.send(line)
                line = self.root.find_distance(line, exactly=True)
        if self.root.result:
            line = replace(line, depth=max(abs(line.mate or self.root.empty), self.latest.depth))
        self.send(line)
        return line.pv[0]

    def unrefuted_line(self) -> Report:
        move = self.root.unrefuted(self.latest.pv[0])
        if move == self.latest.pv[0]:
            return self.latest
        return replace(self.latest, pv=(move,), reason="the solver refutes alpha-beta's move")

    def send(self, line: Report) -> None:
        line = replace(line, nodes=self.latest.nodes + self.spent())
        if line != self.sent:
            self.report(line)
        self.sent = line
