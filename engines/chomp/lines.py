"""The lines that a table proves, and guesses for the other moves."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from random import Random

from plyworks.engines.chomp.distance import Distances
from plyworks.engines.chomp.shapes import B2, POISON, bite, corners, has_equal_arms, moves_of
from plyworks.engines.chomp.solver import Solver
from plyworks.engines.core.player import Report

WINS = "This bite wins, whatever the opponent does."
LOSES = "This bite loses if the opponent finds the right replies."
POISONED = "Taking the poisoned square loses."
MIRRORS = "Taking b2 leaves two equal arms, so every reply can be mirrored."
UNSOLVED = "The position is not solved, and a small bite leaves the opponent the most to work out."


def is_win(line: Report) -> bool:
    return (line.mate or 0) > 0


def by_score(lines: list[Report]) -> list[Report]:
    """Proved lines, from the shortest win to the shortest loss."""
    return sorted(lines, key=lambda line: -1 / (line.mate or inf))


def longest_loss(squares: int) -> int:
    """The most plies that a losing shape can last: each takes a square, and the loser makes the last."""
    return squares if squares % 2 else squares - 1


def mirror_line(shape: bytes) -> Report:
    """For a shape that `has_equal_arms`."""
    return Report((B2,), mate=2 * shape[0], bound="lower", reason=MIRRORS)


def bounded_line(solver: Solver, shape: bytes, move: int) -> Report:
    """The move's proved result, with a bound on its distance. The table must hold what the move leaves."""
    after = bite(shape, move)
    if move == POISON:
        return Report((move,), mate=-1, reason=POISONED)
    if not solver.is_won(after):
        return Report((move,), mate=1 + longest_loss(sum(after)), bound="lower", reason=WINS)
    squares, reply = min((sum(bite(after, reply)), reply) for reply in solver.winning_moves(after))
    return Report((move, reply), mate=-2 - longest_loss(squares), bound="upper", reason=LOSES)


def rank_by_distance(distances: Distances, shape: bytes, bounded: list[Report], horizon: int) -> list[Report]:
    """The same moves, with exact distances up to the horizon. Empty if a limit comes first."""
    lines = []
    for line in bounded:
        plies = distances.plies(bite(shape, line.pv[0]), horizon - 1)
        if plies is None:
            return []
        mate = plies + 1 if plies % 2 else -plies - 1
        lines.append(replace(line, pv=line.pv[:1], mate=mate, bound=None) if plies < horizon else line)
    return by_score(lines)


def main_line(solver: Solver, distances: Distances, shape: bytes, first: Report) -> tuple[int, ...]:
    """Best play after the first move, as far as the limits allow."""
    line = list(first.pv)
    for plies in reversed(range(abs(first.mate or 1) - 1)):
        shape = bite(shape, line[-1])
        for move in reversed(solver.winning_moves(shape) or moves_of(shape)):
            found = distances.plies(bite(shape, move), plies)
            if found is None:
                return tuple(line)
            if found == plies:
                line.append(move)
                break
    return tuple(line)


class Results:
    """What is proved about the moves of a position that is not solved yet."""

    def __init__(self, shape: bytes, moves: Sequence[int], lines: int, random: Random) -> None:
        self.shape = shape
        self.moves = random.sample(moves, len(moves))  # this order breaks ties between guesses
        self.lines = lines  # how many a ranking must have
        self.proved: dict[int, Report] = {}
        self.waiting: list[tuple[int, int]] | None = None  # the number that each move leads to, and the move

    def is_open(self, move: int) -> bool:
        return move in self.moves and move not in self.proved

    def add(self, line: Report) -> None:
        self.proved[line.pv[0]] = line

    def add_from(self, solver: Solver) -> bool:
        """Adds the moves that the position's own table has reached. Whether a win is among them."""
        if not solver.solved:
            return False
        if self.waiting is None:
            self.waiting = sorted(
                ((solver.number(bite(self.shape, move)), move) for move in self.moves), reverse=True
            )
        has_win = False
        while self.waiting and self.waiting[-1][0] < solver.solved:
            _, move = self.waiting.pop()
            if move not in self.proved:
                self.add(line := bounded_line(solver, self.shape, move))
                has_win |= is_win(line)
        return has_win

    def ranking(self) -> list[Report]:
        """Proved wins, then guesses, then proved losses."""
        lines = by_score([*self.proved.values()])
        wins = sum(map(is_win, lines))
        return lines[:wins] + self.guesses() + lines[wins:]

    def guesses(self) -> list[Report]:
        """Small bites first, and those that are known to lose without a table last."""

        def known_to_lose(move: int) -> tuple[bool, bool]:
            return move == POISON, has_equal_arms(bite(self.shape, move))

        moves = [move for move in self.moves if move not in self.proved]
        one_square = set(corners(self.shape))
        smallest = [move for move in moves if move in one_square and not any(known_to_lose(move))]
        if len(smallest) < self.lines:
            smallest = sorted(moves, key=lambda move: (known_to_lose(move), -sum(bite(self.shape, move))))
        return [Report((move,), reason=UNSOLVED, scored=False) for move in smallest]
