"""The lines that a solved table proves."""

from dataclasses import replace
from math import inf

from plyworks.engines.chomp.distance import Distances
from plyworks.engines.chomp.shapes import POISON, bite, moves_of
from plyworks.engines.chomp.solver import Solver
from plyworks.engines.core.player import Report


def is_win(line: Report) -> bool:
    return (line.mate or 0) > 0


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
