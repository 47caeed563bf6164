"""The style `best`: the book, or else alpha-beta and the solver in turns until the result is proved."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import OptionError, RecordError
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import MAX_SKILL, Limits, Player, Report, Reporter, Settings
from plyworks.engines.pentago.book import LEAF_NODES, shipped_book
from plyworks.engines.pentago.coordinates import WHITE
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.prover import WHOLE_GAME, Prover, Stopped
from plyworks.engines.pentago.root_solver import RootSolver
from plyworks.engines.pentago.rules import PentagoRules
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
# Where a win is expected, the solver goes first, for at most this share of the move and these nodes.
KNOWN_WIN_SHARE = 0.9
LIKELY_WIN_SHARE = 0.5
HEAD_START_NODES = 4 * LEAF_NODES


class Win(NamedTuple):
    """A move that was proved to win within so many plies."""

    state: tuple[int, int, int]
    move: int
    plies: int

    def leads_to(self, game: Pentago) -> bool:
        """Whether some reply to it gives the game's position."""
        earlier = PentagoRules(*self.state)
        earlier.play(self.move)
        for reply in earlier.moves():
            earlier.play(reply)
            if earlier.state() == game.state():
                return True
            earlier.undo()
        return False


def uses_solver(settings: Settings) -> bool:
    return settings.multipv == 1 and settings.skill >= MAX_SKILL


def solver_share(empty_cells: int) -> int:
    """Solver nodes for each node of alpha-beta, which takes as long as about thirty of them."""
    return 300 if empty_cells <= 20 else 50 if empty_cells <= 24 else 15 if empty_cells <= 30 else 2


class Best(Player):
    """Each of the two searches has half of `Hash`."""

    def __init__(self, uses_book: Callable[[], bool] = lambda: True) -> None:
        super().__init__()
        self.uses_book = uses_book
        self.alphabeta = AlphaBeta(PARAMETERS)
        self.solver = Solver(self.settings.hash_mb / 2)
        self.helpers: list[Solver] = []
        self.last_win: Win | None = None
        self.configure(self.settings)

    def configure(self, settings: Settings) -> None:
        """Alpha-beta's helpers go on in the solver's turns, so the two divide the threads."""
        threads = (settings.threads + 1) // 2 if uses_solver(settings) else settings.threads
        try:
            solver = (
                self.solver if settings.hash_mb == self.settings.hash_mb else Solver(settings.hash_mb / 2)
            )
            helpers = [solver.helper() for _ in range(settings.threads - 1)]
            self.alphabeta.configure(
                replace(settings, hash_mb=max(settings.hash_mb // 2, 1), threads=threads)
            )
        except (MemoryError, OptionError):
            raise OptionError(f"cannot allocate {settings.hash_mb} MB for Hash") from None
        self.solver, self.helpers = solver, helpers
        super().configure(settings)

    def prepare(self) -> None:
        self.alphabeta.prepare()

    def new_game(self) -> None:
        super().new_game()
        self.alphabeta.new_game()
        self.solver.clear()
        self.last_win = None

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Pentago)
        clock.set_limits(clock.soft * TIME_FACTOR, clock.hard)
        if not uses_solver(self.settings):
            return self.alphabeta.choose(game, limits, clock, report)
        line = self._from_book(game, limits, report) or self._search(game, limits, clock, report)
        self.last_win = Win(game.state(), line.pv[0], line.mate) if line.mate and line.mate > 0 else None
        return line.pv[0]

    def _from_book(self, game: Pentago, limits: Limits, report: Reporter) -> Report | None:
        white, black, turn = game.state()
        plies = game.empty_cells()
        if turn != WHITE or not self.uses_book() or (limits.mate or plies) < plies:
            return None
        try:
            entry = shipped_book().find(white, black)
        except RecordError as error:
            report(Report((), error=str(error)))
            return None
        if entry is None or entry.move not in (limits.moves or game.moves()):
            return None
        line = Report(
            (entry.move,), mate=plies, bound="lower", depth=plies, reason="proved a win, in the book"
        )
        report(line)
        return line

    def _search(self, game: Pentago, limits: Limits, clock: Clock, report: Reporter) -> Report:
        prover = Prover(game, limits.moves or game.moves(), self.solver, self.helpers)
        search = Search(prover, limits, clock, report)
        if limits.mate:
            search.find_mate(limits.mate)
            limits = replace(limits, mate=None, depth=min(limits.depth or FALLBACK_DEPTH, FALLBACK_DEPTH))
        elif self.last_win and self.last_win.leads_to(game):
            search.head_start(self.last_win.plies - 2, KNOWN_WIN_SHARE)
        elif game.turn == WHITE and limits.depth is None:  # it may be below a leaf of the book
            search.head_start(WHOLE_GAME, LIKELY_WIN_SHARE)
        if not search.root.result:
            half = None if limits.nodes is None else limits.nodes // 2
            shared = replace(limits, nodes=half, is_done=lambda: search.root.result is not None)
            prover.helpers = self.helpers[self.alphabeta.settings.threads - 1 :]
            self.alphabeta.choose(game, shared, clock, search.after_depth)
            prover.helpers = self.helpers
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

    def head_start(self, plies: int, share: float) -> None:
        nodes = min(HEAD_START_NODES * (len(self.root.prover.helpers) + 1), int(self.most_nodes * share))
        self.solver.limit(self.clock, self.clock.soft * share, nodes)
        with suppress(Stopped):
            self.root.find_win(plies)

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

    def conclude(self, is_brief: bool) -> Report:
        line = self.root.result or self.unrefuted_line()
        if line.bound:
            self.send_result(line)
            self.limit_solver(self.spent() + DISTANCE_NODES if is_brief else self.most_nodes)
            line = self.root.find_distance(line)
            if not is_brief:
                self.send_result(line)
                line = self.root.find_distance(line, exactly=True)
        self.send_result(line)
        return line

    def send_result(self, line: Report) -> None:
        if self.root.result:
            line = replace(line, depth=max(abs(line.mate or self.root.empty), self.latest.depth))
        self.send(line)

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
