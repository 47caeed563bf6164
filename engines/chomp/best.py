"""The style `best`: perfect wherever the solver finishes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from math import inf

from engines.chomp.distance import Distances
from engines.chomp.rules import Chomp
from engines.chomp.shapes import POISON, bite, corners, decode, encode, has_equal_arms, moves_of
from engines.chomp.solver import Solver
from engines.core.clock import Clock
from engines.core.game import Game
from engines.core.player import MAX_SKILL, Limits, Player, Report, Reporter

INSTANT = 20_000  # this many shapes are solved, with their distances, on any clock
QUICK = 1_000_000  # up to this many shapes, a winner looks for the shortest win
FASTEST_RATE = 1e10  # shapes a second; a job that would be late even at this rate is not begun
UNTIMED_PROBES = 50_000_000  # shapes spent on single moves when only a depth limits the search
SKILL_COST = 16  # nodes that a shape costs below full skill; else level 10 would be perfect on 6x7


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
        shape, moves = game.shape(), limits.moves or game.moves()
        self.nodes = 0
        if self.settings.skill < MAX_SKILL and limits.nodes is not None:
            limits = replace(limits, nodes=limits.nodes // SKILL_COST)
        lines = self.rank(shape, moves, limits, clock)
        for number, line in enumerate(lines[: self.settings.multipv], 1):
            report(replace(line, line=number, nodes=self.nodes, depth=abs(line.mate or 1)))
        return lines[0].pv[0]

    def rank(self, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock) -> list[Report]:
        """Lines for at least the MultiPV best moves, best first."""
        if self.solver and self.solver.covers(shape):
            return self.rank_solved(self.solver, shape, moves, limits, clock)
        self.solver = self.distances = None
        known = has_equal_arms(shape) and encode(1, 1) in moves
        mirror = Report((encode(1, 1),), mate=2 * shape[0], bound="lower", reason="b2 leaves equal arms")
        if known and self.settings.multipv == 1 and not limits.mate and Solver(shape).size > QUICK:
            return [mirror]
        self.solver = self.solve(shape, limits, clock)
        if self.solver:
            return self.rank_solved(self.solver, shape, moves, limits, clock)
        if known:
            return [mirror, *self.guess(shape, [move for move in moves if move != mirror.pv[0]])]
        return self.probe(shape, moves, limits, clock)

    def solve(self, shape: bytes, limits: Limits, clock: Clock) -> Solver | None:
        """The shape's table, if the limits allow it."""
        solver = Solver(shape)
        seconds = inf if clock.pondering else clock.hard
        if solver.size > max(INSTANT, seconds * FASTEST_RATE) or solver.memory() > self.memory_mb() << 20:
            return None
        if limits.nodes is not None and self.nodes + solver.size > limits.nodes:
            return None
        try:
            finished = solver.solve(clock if solver.size > INSTANT else Clock())
        except MemoryError:
            return None
        self.nodes += solver.size if finished else 0
        return solver if finished else None

    def rank_solved(
        self, solver: Solver, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock
    ) -> list[Report]:
        wins = [move for move in solver.winning_moves(shape) if move in moves]
        wanted = wins if len(wins) >= self.settings.multipv else moves
        bounded = by_score([bounded_line(solver, shape, move) for move in wanted])
        size = Solver(shape).size
        if size > QUICK and wins and (limits.mate or inf) >= sum(shape):
            return bounded
        return self.rank_by_distance(solver, shape, wanted, clock if size > INSTANT else Clock()) or bounded

    def rank_by_distance(
        self, solver: Solver, shape: bytes, moves: Sequence[int], clock: Clock
    ) -> list[Report] | None:
        distances = self.distances = self.distances or Distances(solver)
        lines = []
        for move in moves:
            plies = distances.plies(bite(shape, move), clock)
            if plies is None:
                return None
            mate = plies + 1 if plies % 2 else -plies - 1
            lines.append(Report((move,), mate=mate, reason="solved"))
        best, *others = by_score(lines)
        return [replace(best, pv=main_line(distances, shape, best, clock)), *others]

    def probe(self, shape: bytes, moves: Sequence[int], limits: Limits, clock: Clock) -> list[Report]:
        """For a shape too large to solve: solves what the biggest bites leave, while there is time."""
        lost: dict[int, Report] = {}
        offered = set(moves)
        for size, move in biggest_bites(shape):
            if move not in offered:
                continue
            after = bite(shape, move)
            if clock.is_past(clock.soft / 2) or (limits.depth and self.nodes + size > UNTIMED_PROBES):
                break
            solver = self.solve(after, limits, clock)
            if not solver:
                break
            line = bounded_line(solver, shape, move)
            if not solver.is_won(after):
                self.solver = solver
                return [line, *self.guess(shape, [other for other in moves if other != move])]
            lost[move] = line
            del solver
        return self.guess(shape, [move for move in moves if move not in lost]) + by_score([*lost.values()])

    def guess(self, shape: bytes, moves: list[int]) -> list[Report]:
        """Small bites first, as they leave the opponent most to work out; known losses last."""

        def risk(move: int) -> tuple[bool, bool, int]:
            after = bite(shape, move)
            return move == POISON, has_equal_arms(after), -sum(after)

        nibbles = [move for move in set(corners(shape)).intersection(moves) if not any(risk(move)[:2])]
        moves = sorted(nibbles) if len(nibbles) >= self.settings.multipv else moves
        self.random.shuffle(moves)
        return [Report((move,), reason="not solved: a small bite") for move in sorted(moves, key=risk)]


def biggest_bites(shape: bytes) -> Iterator[tuple[int, int]]:
    """Each move after the size of the job that it leaves, smallest first. That grows up and to the right."""
    waiting = [(1, POISON)]
    while waiting:
        yield waiting[0]
        column, row = decode(heappop(waiting)[1])
        for x, y in [(column + 1, row)] if column else [(1, row), (0, row + 1)]:
            if y < len(shape) and x < shape[y]:
                heappush(waiting, (Solver(bite(shape, encode(x, y))).size, encode(x, y)))


def by_score(lines: list[Report]) -> list[Report]:
    """Proved lines, from the shortest win to the shortest loss."""
    return sorted(lines, key=lambda line: -1 / (line.mate or inf))


def bounded_line(solver: Solver, shape: bytes, move: int) -> Report:
    """A proved result, whose distance is at most the number of squares that the winner has to leave."""
    after = bite(shape, move)
    if move == POISON:
        return Report((move,), mate=-1, reason="solved")
    if not solver.is_won(after):
        return Report((move,), mate=1 + ((sum(after) - 1) | 1), bound="lower", reason="solved")
    squares, reply = min((sum(bite(after, reply)), reply) for reply in solver.winning_moves(after))
    return Report((move, reply), mate=-2 - ((squares - 1) | 1), bound="upper", reason="solved")


def main_line(distances: Distances, shape: bytes, first: Report, clock: Clock) -> tuple[int, ...]:
    """Best play after the first move, as far as the clock allows."""
    line = list(first.pv)
    for plies in reversed(range(abs(first.mate or 1) - 1)):
        shape = bite(shape, line[-1])
        for move in reversed(moves_of(shape)):
            if clock.is_past(clock.soft):
                return tuple(line)
            if distances.plies(bite(shape, move), clock) == plies:
                line.append(move)
                break
    return tuple(line)
