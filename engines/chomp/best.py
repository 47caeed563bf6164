"""The style `best`: perfect wherever the solver finishes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from math import inf

from plyworks.engines.chomp.distance import Distances
from plyworks.engines.chomp.lines import (
    Results,
    bounded_line,
    by_score,
    is_win,
    main_line,
    mirror_line,
    rank_by_distance,
)
from plyworks.engines.chomp.rules import Chomp
from plyworks.engines.chomp.shapes import B2, MAX_SIDE, POISON, bite, decode, encode, has_equal_arms
from plyworks.engines.chomp.solver import BLOCK_SHAPES, Solver
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Reporter

DEFAULT_MEMORY_MB = 512
INSTANT = 20_000  # this many shapes are solved, with their distances, on any clock
QUICK = 1_000_000  # on a game clock, a winner looks for the shortest win only up to this many shapes
MOST_SHAPES = 2**32  # for the position's own table, in a search that `keeps_wait_short`
MOST_PLIES = 100  # that buy nodes in such a search
FASTEST_RATE = 1e10  # shapes a second; a probe that would be late even at this rate is not begun
PROBE_SHARE = 1 / 64  # of the shapes that the position's own table lacks: the most that probes take first
PROBE_TIME = 1 / 4  # of a move's time, likewise
STEP_SHAPES = 1 << 20  # solved between looks at the clock
REPORT_SECONDS = 1.0  # between reports while a table is made
NODES_A_PLY = 10_000_000  # what a depth limit buys, beyond the position's own table
WHOLE_GAME = MAX_SIDE**2  # plies

Rankings = Iterator[list[Report]]


class Best(Player):
    def __init__(self, memory_mb: Callable[[], int]) -> None:
        super().__init__()
        self.memory_mb = memory_mb
        self.new_game()

    def new_game(self) -> None:
        super().new_game()
        self.solver: Solver | None = None  # finished or not, it serves for the rest of the game
        self.distances: Distances | None = None
        self.nodes = 0

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Chomp)
        self.nodes = 0
        moves = limits.moves or game.moves()
        for lines in self.rankings(game.shape(), moves, self.convert(limits, clock), clock):
            for number, line in enumerate(lines[: self.settings.multipv], 1):
                depth = min(abs(line.mate or 1), limits.depth or WHOLE_GAME)
                report(replace(line, line=number, nodes=self.nodes, depth=depth))
        return lines[0].pv[0]

    def convert(self, limits: Limits, clock: Clock) -> Limits:
        """The limits in Chomp's terms. A mate gets the ply in which the loser takes the poison."""
        mate = limits.mate and min(limits.mate + limits.mate % 2, WHOLE_GAME)
        depth = limits.depth
        if self.keeps_wait_short(limits, clock):
            depth = min(plies for plies in (depth, mate, MOST_PLIES) if plies is not None)
        return replace(limits, mate=mate, depth=depth)

    def keeps_wait_short(self, limits: Limits, clock: Clock) -> bool:
        """Plies say little about time here, so a search bounded by them alone gets a few seconds at most."""
        counts_plies = limits.depth is not None or limits.mate is not None
        return counts_plies and clock.hard == inf and self.memory_mb() <= DEFAULT_MEMORY_MB

    def nodes_left(self, limits: Limits, *plies: int | None) -> int:
        """What the limits still allow, and no more than each count of plies buys."""
        bought = [max(count, 1) * NODES_A_PLY for count in plies if count is not None]
        return min([limits.most_nodes - self.nodes, *bought])

    def rankings(self, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock) -> Rankings:
        """Each is better founded than the last, and has lines for the MultiPV best moves, best first."""
        solver = self.table_for(shape)
        if solver.unsolved(shape):
            self.distances = None
            results = Results(shape, moves, self.settings.multipv, self.random)
            for _ in self.prove(solver, results, limits, clock):
                yield (lines := results.ranking())
                if self.settings.multipv == 1 and will_do(lines[0], limits, clock):
                    return
            if solver.unsolved(shape):
                yield results.ranking()
                return
        yield from self.rank_solved(solver, shape, moves, limits, clock)

    def table_for(self, shape: bytes) -> Solver:
        """The table of earlier moves, unless a new one is less work. A new one is not allocated yet."""
        new, kept = Solver(shape, BLOCK_SHAPES), self.solver
        if kept and kept.covers(shape) and kept.unsolved(shape) <= (0 if kept.is_full() else new.size):
            return kept
        if kept and kept.shape == shape and kept.most_bytes >= self.memory_mb() << 20:
            return kept  # it is full, and a new one would be too
        self.solver = self.distances = None
        return new

    def prove(self, solver: Solver, results: Results, limits: Limits, clock: Clock) -> Iterator[None]:
        """Fills the position's table as far as the limits allow. Yields when a report is due."""
        shape = results.shape
        is_large = solver.unsolved(shape) > QUICK
        if has_equal_arms(shape) and B2 in results.moves:
            results.add(mirror_line(shape))
            if solver.unsolved(shape) > INSTANT:
                yield
        if results.add_from(solver):
            yield
        if not self.will_fill(solver, shape, limits, clock):
            seconds = clock.soft / 2 if clock.is_game_clock else clock.hard
            yield from self.probe(results, limits, clock, self.nodes_left(limits), seconds, clock.hard)
            return
        if is_large:
            seconds = clock.soft * PROBE_TIME
            nodes = min(int(solver.unsolved(shape) * PROBE_SHARE), self.nodes_left(limits) // 2)
            if solver.unsolved(shape) <= self.nodes_left(limits):
                nodes = min(nodes, self.nodes_left(limits) - solver.unsolved(shape))
            yield from self.probe(results, limits, clock, nodes, seconds, seconds)
        reported = clock.elapsed()
        for _ in self.fill(solver, shape, limits.most_nodes, clock, inf, inf):
            if solver.unsolved(shape) and (
                results.add_from(solver) or clock.elapsed() > reported + REPORT_SECONDS
            ):
                reported = clock.elapsed()
                yield

    def will_fill(self, solver: Solver, shape: bytes, limits: Limits, clock: Clock) -> bool:
        """Whether this search works on the position's own table, which is then allocated and kept."""
        if solver.unsolved(shape) > MOST_SHAPES and self.keeps_wait_short(limits, clock):
            return False
        if not step_size(solver, shape, self.nodes_left(limits)):
            return False
        if solver is not self.solver and solver.allocate(self.memory_mb() << 20):
            self.solver = solver
        return solver is self.solver and not solver.is_full()

    def fill(
        self, solver: Solver, shape: bytes, most_nodes: int, clock: Clock, soft: float, hard: float
    ) -> Iterator[None]:
        """Solves up to the shape, and yields after each step. `soft` and `hard` tighten the clock's limits.

        It goes past the soft limit only if, at its rate so far, it will finish by the hard one.
        """
        started, first = clock.elapsed(), solver.solved
        while not solver.is_full() and (step := step_size(solver, shape, most_nodes - self.nodes)):
            done = solver.solved - first
            needed = solver.unsolved(shape) * (clock.elapsed() - started) / done if done else inf
            deadline = max(min(soft, clock.soft), min(hard, clock.hard) - needed if done else 0)
            if solver.size > INSTANT and clock.is_past(deadline):
                return
            self.nodes += solver.advance(step)
            yield

    def probe(
        self, results: Results, limits: Limits, clock: Clock, nodes: int, soft: float, hard: float
    ) -> Iterator[None]:
        """Solves what the biggest bites leave, each in a table of its own. Yields after each win."""
        most_nodes = self.nodes + min(nodes, self.nodes_left(limits, limits.depth, limits.mate))
        memory = (self.memory_mb() << 20) - (self.solver.memory() if self.solver else 0)
        for size, move in biggest_bites(results.shape):
            if self.nodes + size > most_nodes or clock.is_past(min(soft, hard - size / FASTEST_RATE)):
                return
            if not results.is_open(move):
                continue
            after = bite(results.shape, move)
            solver = Solver(after, BLOCK_SHAPES)
            if solver.allocate(memory):
                for _ in self.fill(solver, after, most_nodes, clock, soft, hard):
                    pass
            if solver.unsolved(after):
                return
            results.add(line := bounded_line(solver, results.shape, move))
            if will_do(line, limits, clock) and self.settings.multipv == 1:
                self.solver = solver
            if is_win(line):
                yield

    def rank_solved(
        self, solver: Solver, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock
    ) -> Rankings:
        """By results, which the table has, and then by distances."""
        wins = [move for move in solver.winning_moves(shape) if move in moves]
        wanted = wins if len(wins) >= self.settings.multipv else moves
        bounded = by_score([bounded_line(solver, shape, move) for move in wanted])
        size = Solver(shape).size
        if size > INSTANT:
            yield bounded
            if size > QUICK and (will_do(bounded[0], limits, clock) or (limits.mate and not wins)):
                return
        distances = self.distances = self.distances or Distances(solver)
        distances.limit(clock if size > INSTANT else Clock(), self.nodes_left(limits, limits.depth))
        horizon = limits.mate if limits.mate and size > INSTANT else WHOLE_GAME
        lines = rank_by_distance(distances, shape, bounded, horizon)
        if lines and not lines[0].bound:
            lines[0] = replace(lines[0], pv=main_line(solver, distances, shape, lines[0]))
        self.nodes += distances.nodes
        yield lines or bounded


def will_do(line: Report, limits: Limits, clock: Clock) -> bool:
    """Whether the line is a win that ends the search, though there may be a shorter one."""
    return 0 < (line.mate or 0) <= (limits.mate or (WHOLE_GAME if clock.is_game_clock else 0))


def step_size(solver: Solver, shape: bytes, nodes: int) -> int:
    """How many shapes to ask for next, so that the last whole block stays within `nodes`."""
    room = nodes if nodes >= solver.size - solver.solved else nodes - solver.block_limit
    return max(min(STEP_SHAPES, solver.unsolved(shape), room), 0)


def biggest_bites(shape: bytes) -> Iterator[tuple[int, int]]:
    """Each move, after the number of shapes within what it leaves, from the smallest number up."""
    waiting = [(1, POISON)]
    while waiting:
        yield waiting[0]
        column, row = decode(heappop(waiting)[1])
        for x, y in [(column + 1, row)] if column else [(1, row), (0, row + 1)]:  # these leave more
            if y < len(shape) and x < shape[y]:
                heappush(waiting, (Solver(bite(shape, encode(x, y))).size, encode(x, y)))
