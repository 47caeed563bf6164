"""The style `best`: perfect wherever the solver finishes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from math import inf

from plyworks.engines.chomp.distance import Distances
from plyworks.engines.chomp.lines import bounded_line, by_score, is_win, main_line, rank_by_distance
from plyworks.engines.chomp.rules import Chomp
from plyworks.engines.chomp.shapes import MAX_SIDE, POISON, bite, corners, decode, encode, has_equal_arms
from plyworks.engines.chomp.solver import Solver
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Reporter

INSTANT = 20_000  # this many shapes are solved, with their distances, on any clock
QUICK = 1_000_000  # on a game clock, a winner looks for the shortest win only up to this many shapes
FASTEST_RATE = 1e10  # shapes a second; a job that would be late even at this rate is not begun
NODES_A_PLY = 10_000_000  # what a depth limit buys, beyond the position's own table
WHOLE_GAME = MAX_SIDE**2  # plies
B2 = encode(1, 1)

Rankings = Iterator[list[Report]]


class Best(Player):
    def __init__(self, memory_mb: Callable[[], int]) -> None:
        super().__init__()
        self.memory_mb = memory_mb
        self.new_game()

    def new_game(self) -> None:
        super().new_game()
        self.solver: Solver | None = None  # it serves for the rest of the game
        self.distances: Distances | None = None
        self.nodes = 0

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        assert isinstance(game, Chomp)
        self.nodes = 0
        for lines in self.rankings(game.shape(), limits.moves or game.moves(), self.own(limits), clock):
            for number, line in enumerate(lines[: self.settings.multipv], 1):
                depth = min(abs(line.mate or 1), limits.depth or WHOLE_GAME)
                report(replace(line, line=number, nodes=self.nodes, depth=depth))
        return lines[0].pv[0]

    def own(self, limits: Limits) -> Limits:
        """The limits in Chomp's terms. A mate gets the ply in which the loser takes the poison."""
        mate = limits.mate and min(limits.mate + limits.mate % 2, WHOLE_GAME)
        return replace(limits, mate=mate)

    def allow(self, limits: Limits, plies: int | None) -> Limits:
        """With no more nodes from now than that many plies buy."""
        nodes = limits.most_nodes if plies is None else self.nodes + max(plies, 1) * NODES_A_PLY
        return replace(limits, nodes=min(limits.most_nodes, nodes))

    def rankings(self, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock) -> Rankings:
        """Each is better founded than the last, and has lines for the MultiPV best moves, best first."""
        if not (self.solver and self.solver.covers(shape)):
            self.solver = self.distances = None
            proved: dict[int, Report] = {}
            if has_equal_arms(shape) and B2 in moves:
                proved[B2] = Report((B2,), mate=2 * shape[0], bound="lower", reason="b2 leaves equal arms")
                if Solver(shape).size > QUICK:
                    yield self.rank_partly(shape, moves, proved)
                    if self.settings.multipv == 1 and will_do(proved[B2], limits, clock):
                        return
            self.solver = self.solve(shape, limits, clock)
            if not self.solver:
                yield from self.probe(shape, moves, proved, limits, clock)
                return
        yield from self.rank_solved(self.solver, shape, moves, limits, clock)

    def solve(self, shape: bytes, limits: Limits, clock: Clock) -> Solver | None:
        """The shape's table, if the limits allow it."""
        solver = Solver(shape)
        seconds = inf if clock.pondering else clock.hard
        if solver.size > max(INSTANT, seconds * FASTEST_RATE) or solver.memory() > self.memory_mb() << 20:
            return None
        if self.nodes + solver.size > limits.most_nodes:
            return None
        try:
            finished = solver.solve(clock if solver.size > INSTANT else Clock())
        except MemoryError:
            return None
        self.nodes += solver.size if finished else 0
        return solver if finished else None

    def rank_solved(
        self, solver: Solver, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock
    ) -> Rankings:
        """By results, which the table has, and then by distances."""
        wins = [move for move in solver.winning_moves(shape) if move in moves]
        wanted = wins if len(wins) >= self.settings.multipv else moves
        bounded = by_score([bounded_line(solver, shape, move) for move in wanted])
        size = Solver(shape).size
        if size > QUICK:
            yield bounded
            if will_do(bounded[0], limits, clock) or (limits.mate and not wins):
                return
        distances = self.distances = self.distances or Distances(solver)
        nodes = self.allow(limits, limits.depth).most_nodes - self.nodes
        distances.limit(clock if size > INSTANT else Clock(), nodes)
        horizon = limits.mate if limits.mate and size > INSTANT else WHOLE_GAME
        lines = rank_by_distance(distances, shape, bounded, horizon)
        if lines and not lines[0].bound:
            lines[0] = replace(lines[0], pv=main_line(solver, distances, shape, lines[0]))
        self.nodes += distances.nodes
        yield lines or bounded

    def probe(
        self, shape: bytes, moves: Sequence[int], proved: dict[int, Report], limits: Limits, clock: Clock
    ) -> Rankings:
        """For a shape too large to solve: solves what the biggest bites leave, within the limits."""
        limits = self.allow(self.allow(limits, limits.depth), limits.mate)  # it can never refute a mate
        offered = set(moves) - set(proved)
        for _, move in biggest_bites(shape):
            if move not in offered:
                continue
            if clock.is_past(clock.soft / 2 if clock.is_game_clock else clock.hard):
                break
            solver = self.solve(bite(shape, move), limits, clock)
            if not solver:
                break
            line = proved[move] = bounded_line(solver, shape, move)
            if will_do(line, limits, clock):
                self.solver = solver
                break
            del solver
            if is_win(line):
                yield self.rank_partly(shape, moves, proved)
        yield self.rank_partly(shape, moves, proved)

    def rank_partly(self, shape: bytes, moves: Sequence[int], proved: dict[int, Report]) -> list[Report]:
        """Proved wins, then guesses, then proved losses."""
        lines = by_score([*proved.values()])
        wins = sum(map(is_win, lines))
        return lines[:wins] + self.guess(shape, [move for move in moves if move not in proved]) + lines[wins:]

    def guess(self, shape: bytes, moves: list[int]) -> list[Report]:
        """Small bites first, as they leave the opponent most to work out; known losses last."""

        def risk(move: int) -> tuple[bool, bool, int]:
            after = bite(shape, move)
            return move == POISON, has_equal_arms(after), -sum(after)

        nibbles = [move for move in set(corners(shape)).intersection(moves) if not any(risk(move)[:2])]
        moves = sorted(nibbles) if len(nibbles) >= self.settings.multipv else moves
        self.random.shuffle(moves)
        return [
            Report((move,), reason="not solved: a small bite", scored=False)
            for move in sorted(moves, key=risk)
        ]


def will_do(line: Report, limits: Limits, clock: Clock) -> bool:
    """Whether the line is a win that ends the search, though there may be a shorter one."""
    return 0 < (line.mate or 0) <= (limits.mate or (WHOLE_GAME if clock.is_game_clock else 0))


def biggest_bites(shape: bytes) -> Iterator[tuple[int, int]]:
    """Each move after the size of the job that it leaves, smallest first. That grows up and to the right."""
    waiting = [(1, POISON)]
    while waiting:
        yield waiting[0]
        column, row = decode(heappop(waiting)[1])
        for x, y in [(column + 1, row)] if column else [(1, row), (0, row + 1)]:
            if y < len(shape) and x < shape[y]:
                heappush(waiting, (Solver(bite(shape, encode(x, y))).size, encode(x, y)))
