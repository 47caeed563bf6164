"""The score of a tournament so far: a tally for each pairing, and the ratings that they give."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from plyworks.arena.match.ratings import Sample, rate
from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.settings import Settings
from plyworks.arena.match.stats import Sprt
from plyworks.arena.match.tally import Tally


@dataclass
class Row:
    """One engine's results."""

    name: str
    games: int = 0
    points: float = 0.0
    elo: float | None = None
    elo_error: float | None = None
    faults: Counter[str] = field(default_factory=Counter)
    builds: int = 0


class Standings:
    """A match of two engines is a tournament with one pairing."""

    def __init__(self, settings: Settings, sprt: Sprt | None = None) -> None:
        self.settings = settings
        self.tallies = {
            pairing: Tally(replace(settings, entrants=tuple(settings.entrants[i] for i in pairing)), sprt)
            for pairing in settings.pairings
        }
        self.only = self.tallies[0, 1] if len(self.tallies) == 1 else None
        self.games = 0

    def add(self, outcome: Outcome) -> None:
        pairing, number = self.settings.place(outcome.index)
        engines = [identity for index, identity in enumerate(outcome.engines) if index in pairing]
        self.tallies[pairing].add(replace(outcome, index=number, engines=engines))
        self.games += 1

    def verdict(self) -> str | None:
        return self.only.verdict() if self.only else None

    def scores(self) -> list[tuple[int, float]]:
        """Each engine with its share of the points, the highest first."""
        shares = (row.points / max(row.games, 1) for row in self._unrated())
        return sorted(enumerate(shares), key=lambda item: -item[1])

    def rows(self) -> list[Row]:
        """In the order of the command line."""
        rows = self._unrated()
        for index, rating in rate(len(rows), self._samples()).items():
            rows[index].elo, rows[index].elo_error = rating
        return rows

    def _unrated(self) -> list[Row]:
        rows = [Row(entrant.name) for entrant in self.settings.entrants]
        builds: list[set[object]] = [set() for _ in rows]
        for pairing, tally in self.tallies.items():
            for side, index in enumerate(pairing):
                row = rows[index]
                row.games += len(tally.points)
                row.points += tally.results[1 - side] + tally.results[0.5] / 2
                row.faults += tally.faults[side]
                builds[index] |= tally.builds[side]
                row.builds = len(builds[index])
        return rows

    def endings(self) -> Counter[str]:
        return sum((tally.endings for tally in self.tallies.values()), Counter[str]())

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        if self.only:
            return self.only.summary()
        return {
            "version": 1,
            "game": self.settings.game,
            "seed": self.settings.seed,
            "gauntlet": self.settings.gauntlet,
            "games": self.games,
            "endings": self.endings(),
            "engines": [vars(row) for row in self.rows()],
            "pairings": [tally.summary() for tally in self.tallies.values()],
        }

    def _samples(self) -> list[Sample]:
        samples = []
        for (a, b), tally in self.tallies.items():
            samples += [Sample(a, b, 2, halves / 2, times) for halves, times in enumerate(tally.pairs)]
            single = (points for number, points in tally.points.items() if number ^ 1 not in tally.points)
            samples += [Sample(a, b, 1, points, 1) for points in single]
        return samples
