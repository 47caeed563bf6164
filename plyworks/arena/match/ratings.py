"""Ratings of several engines: the Elo at which each one's expected score is its actual score."""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple

from plyworks.arena.match.stats import Z95

ELO = 400 / log(10)  # for a unit of log odds
Matrix = list[list[float]]


class Sample(NamedTuple):
    """Results that are independent of the rest: a pair of games, or a game that lacks its twin."""

    a: int
    b: int
    games: int
    points: float  # a's
    times: int  # how often it occurred


class Rating(NamedTuple):
    elo: float  # above the mean of those that are rated
    error: float | None  # half of the 95% interval; None if the results do not vary


def rate(engines: int, samples: Sequence[Sample]) -> dict[int, Rating]:
    """By engine. One that the games do not bound, as when it lost them all, is left out."""
    group = _largest_group(engines, [sample for sample in samples if sample.times])
    if len(group) < 2:
        return {}
    place = {engine: index for index, engine in enumerate(group)}
    inside = [s._replace(a=place[s.a], b=place[s.b]) for s in samples if s.a in place and s.b in place]
    strengths, inverse = _fit(len(group), inside)
    ratings = {}
    for engine, strength, row in zip(group, strengths, inverse, strict=True):
        # The sandwich estimate: each sample's surprise, times its pull on this rating.
        pulls = (s.times * ((row[s.a] - row[s.b]) * _surprise(s, strengths)) ** 2 for s in inside)
        error = Z95 * ELO * sqrt(sum(pulls))
        ratings[engine] = Rating(ELO * strength, error if error > 1e-6 else None)
    return ratings


def _largest_group(engines: int, samples: Sequence[Sample]) -> list[int]:
    """The most engines of which each has scored, directly or through others, against each."""
    reach = [{engine} for engine in range(engines)]
    for sample in samples:
        if sample.points > 0:
            reach[sample.a].add(sample.b)
        if sample.points < sample.games:
            reach[sample.b].add(sample.a)
    for middle in range(engines):
        for reached in reach:
            if middle in reached:
                reached |= reach[middle]
    return max(([b for b in sorted(reach[a]) if a in reach[b]] for a in range(engines)), key=len)


def _fit(size: int, samples: Sequence[Sample]) -> tuple[list[float], Matrix]:
    """Newton's method, with short steps. Gives the log odds, and the inverse of the information matrix."""
    strengths = [0.0] * size
    for _ in range(200):
        gradient = [0.0] * size
        information = [[1.0] * size for _ in range(size)]  # the ones hold the mean at 0
        for sample in samples:
            share = _expected(sample, strengths)
            for own, other, sign in ((sample.a, sample.b, 1), (sample.b, sample.a, -1)):
                gradient[own] += sign * sample.times * _surprise(sample, strengths)
                weight = sample.times * sample.games * share * (1 - share)
                information[own][own] += weight
                information[own][other] -= weight
        inverse = _invert(information)
        steps = [sum(cell * slope for cell, slope in zip(row, gradient, strict=True)) for row in inverse]
        longest = max(map(abs, steps))
        strengths = [old + step / max(longest, 1) for old, step in zip(strengths, steps, strict=True)]
        if longest < 1e-11:
            break
    return strengths, inverse


def _expected(sample: Sample, strengths: Sequence[float]) -> float:
    return 1 / (1 + exp(strengths[sample.b] - strengths[sample.a]))


def _surprise(sample: Sample, strengths: Sequence[float]) -> float:
    return sample.points - sample.games * _expected(sample, strengths)


def _invert(matrix: Matrix) -> Matrix:
    """Gauss-Jordan. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [cell / rows[i][i] for cell in rows[i]]
        rows = [[cell - row[i] * unit for cell, unit in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
