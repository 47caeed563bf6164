"""The alpha-beta Player: its table, its Lazy SMP threads and its reports."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Thread

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.deepening import Deepening, TimeManager
from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.game import Game
from plyworks.engines.core.line import Line
from plyworks.engines.core.memory import check_room
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Limits, Player, Report, Reporter, Settings
from plyworks.engines.core.root import Root
from plyworks.engines.core.tt import TranspositionTable
from plyworks.engines.core.worker import Worker

MAX_DEPTH = 245
SPARE_MB = 128  # must be free before a helper starts: for its stack and heap, and for the rest of the process
STARTING_SHARE = 0.25  # of a move's time; no helper thread starts later


class AlphaBeta(Player):
    def __init__(self, parameters: SearchParameters) -> None:
        super().__init__()
        self.defaults = self.parameters = parameters
        self.tt = TranspositionTable(self.settings.hash_mb)
        self.searched = False
        self.workers: list[Worker] = []
        self.max_moves = 0  # that the workers have room for
        self.busy = 0  # how many of them are in the latest search

    def searched_game(self, game: Game) -> Game:
        """A copy for one thread to search. A style with another evaluation overrides this."""
        return game.copy()

    def configure(self, settings: Settings) -> None:
        if settings.hash_mb != self.settings.hash_mb:
            try:
                self.tt = TranspositionTable(settings.hash_mb)
            except MemoryError:
                raise OptionError(f"cannot allocate {settings.hash_mb} MB for Hash") from None
            self.searched = False
            self.workers = []  # they hold the old table
        if settings.parameters != self.settings.parameters:
            self.parameters, self.workers = self.defaults._replace(**dict(settings.parameters)), []
        super().configure(settings)

    def prepare(self) -> None:
        if not self.searched:
            self.tt.clear()

    def new_game(self) -> None:
        super().new_game()
        self.workers = []
        if self.searched:
            self.tt.clear()
        self.searched = False

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        self._begin(game, limits, clock)
        lines = self._search_together(game, limits, report)
        self._report(lines, report)
        return lines[0].pv[0]

    def _begin(self, game: Game, limits: Limits, clock: Clock) -> None:
        if game.max_moves > self.max_moves:
            self.max_moves, self.workers = game.max_moves, []
        del self.workers[self.settings.threads :]
        self.searched = True
        self.tt.new_search()
        self.busy = 0
        self._add_worker(game, limits, clock)

    def _add_worker(self, game: Game, limits: Limits, clock: Clock) -> Worker:
        """Readies one more worker for this search."""
        if self.busy == len(self.workers):
            self.workers.append(Worker(self.parameters, self.max_moves))
        worker = self.workers[self.busy]
        worker.begin(self.searched_game(game), self.tt, clock, limits.most_nodes // self.settings.threads)
        self.busy += 1
        return worker

    def _helpers(self, game: Game, limits: Limits, helpers_clock: Clock) -> Iterator[Worker]:
        """As many as there is time to start, and memory for."""
        clock = self.workers[0].clock
        while self.busy < self.settings.threads and not clock.is_past(clock.soft * STARTING_SHARE):
            try:
                check_room(SPARE_MB)
                yield self._add_worker(game, limits, helpers_clock)
            except MemoryError:
                return

    def _root_moves(self, game: Game, limits: Limits) -> tuple[Sequence[int], Sequence[int]]:
        """The moves to search, and the other legal ones."""
        if limits.moves or self.settings.multipv > 1:
            return limits.moves or game.moves(), ()
        moves = game.root_moves()
        return moves, sorted(set(game.moves()).difference(moves))

    def _search_together(self, game: Game, limits: Limits, report: Reporter) -> list[Line]:
        """Helper threads search the same root, and share only the table."""
        depth = min(
            self.parameters.max_height, MAX_DEPTH, MAX_DEPTH if limits.depth is None else max(limits.depth, 1)
        )
        depth = min(depth, 2 * limits.mate + 2) if limits.mate else depth
        moves = self._root_moves(game, limits)
        helpers_clock = Clock()
        helped: list[Line] = []
        threads: list[Thread] = []
        try:
            for worker in self._helpers(game, limits, helpers_clock):
                thread = Thread(target=_help, args=(worker, *moves, depth, helped), daemon=True)
                with suppress(RuntimeError):  # the system has no more threads
                    thread.start()
                    threads.append(thread)
            lines = self._main_search(*moves, depth, limits, report)
        finally:
            helpers_clock.stop()
            for thread in threads:
                thread.join()
        better = [line for line in helped if line.depth > lines[0].depth and line.score > lines[0].score]
        return [max(better, key=lambda line: line.depth)] if better and len(lines) == 1 else lines

    def _main_search(
        self, moves: Sequence[int], omitted: Sequence[int], depth: int, limits: Limits, report: Reporter
    ) -> list[Line]:
        worker = self.workers[0]
        root, time_manager = Root(worker, moves, omitted), TimeManager(worker.clock, len(moves))
        deepening, width = Deepening(worker, root), min(self.settings.multipv, len(moves))
        shorten = self.settings.multipv == 1 and not (limits.mate or worker.clock.is_game_clock)
        lines = [root.first_line()]
        for lines in deepening.depths(width, depth, shorten):
            best = lines[0]
            if worker.aborted or best.is_shortest or best.wins_within(limits.mate):
                return lines
            if time_manager.is_enough(best, root.share_of_best()):
                return lines
            if best.depth < depth:
                self._report(lines, report)
            if limits.is_done():
                return lines
        if limits.mate and not worker.aborted:  # pruning may have hidden it
            proof = root.prove_win(min(limits.mate, MAX_DEPTH))
            return [proof] if proof else lines
        return [deepening.shortest(lines[0])] if shorten and limits.depth is None else lines

    def _report(self, lines: Sequence[Line], report: Reporter) -> None:
        nodes = sum(worker.nodes for worker in self.workers[: self.busy])
        tbhits = sum(worker.game.tbhits() for worker in self.workers[: self.busy])
        seldepth, hashfull = self.workers[0].seldepth, self.tt.hashfull()
        for rank, line in enumerate(lines, 1):
            depth = max(line.depth, 1)
            figures = (depth, seldepth, nodes, rank, hashfull, tbhits)
            report(Report(line.pv, line.score, line.mate, None, *figures, scored=line.depth > 0))


def _help(
    worker: Worker, moves: Sequence[int], omitted: Sequence[int], depth: int, results: list[Line]
) -> None:
    with suppress(MemoryError):
        depths = list(Deepening(worker, Root(worker, moves, omitted)).depths(1, depth))
        results.extend(depths[-1] if depths else ())
