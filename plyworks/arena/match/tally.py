"""The score of a match so far, from A's side."""

from collections import Counter
from dataclasses import asdict
from math import isfinite
from typing import Any

from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.settings import Settings
from plyworks.arena.match.stats import Sprt, estimate

FAULTS = ("time", "illegal", "crash", "hang")


class Tally:
    def __init__(self, settings: Settings, sprt: Sprt | None) -> None:
        self.settings = settings
        self.sprt = sprt
        self.points: dict[int, float] = {}  # by game
        self.results: Counter[float] = Counter()
        self.pairs = [0] * 5
        self.endings: Counter[str] = Counter()
        self.faults: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        self.builds: tuple[set[object], set[object]] = set(), set()  # the identities of A and of B
        self.plies = 0
        self.overhead = 0.0
        self._tested = (0, 0.0)  # the number of pairs at the last test, and its LLR

    def add(self, outcome: Outcome) -> None:
        self.points[outcome.index] = outcome.points
        self.results[outcome.points] += 1
        if (other := self.points.get(outcome.index ^ 1)) is not None:
            self.pairs[round(2 * (outcome.points + other))] += 1
        for builds, identity in zip(self.builds, outcome.engines, strict=False):
            builds.add(frozenset(identity.items()))
        self.endings[outcome.ending] += 1
        if outcome.ending in FAULTS:
            self.faults[outcome.points == 1][outcome.ending] += 1
        else:
            self.plies += outcome.plies
            self.overhead += outcome.seconds - outcome.thinking

    def llr(self) -> float:
        if self.sprt and self._tested[0] != sum(self.pairs):
            self._tested = sum(self.pairs), self.sprt.llr(self.pairs)
        return self._tested[1]

    def verdict(self) -> str | None:
        return self.sprt.verdict(self.llr()) if self.sprt else None

    def summary(self) -> dict[str, Any]:
        """What `--json` prints. A figure that the games do not bound is null."""
        games, strength = len(self.points), estimate(self.pairs)
        figures = {
            "score": (self.results[1] + self.results[0.5] / 2) / games if games else None,
            "elo": strength.elo,
            "elo_error": strength.error,
            "elo_low": strength.low,
            "elo_high": strength.high,
            "nelo": strength.nelo,
            "nelo_error": strength.nelo_error,
            "los": strength.superiority,
            "overhead_ms": 1000 * self.overhead / self.plies if self.plies else None,
        }
        test = self.sprt and {
            **asdict(self.sprt),
            "llr": self.llr(),
            "bounds": self.sprt.bounds,
            "accepted": self.verdict(),
        }
        return {
            "version": 1,
            "game": self.settings.game,
            "a": self.settings.entrants[0].name,
            "b": self.settings.entrants[1].name,
            "seed": self.settings.seed,
            "games": games,
            "wins": self.results[1],
            "draws": self.results[0.5],
            "losses": self.results[0],
            "pentanomial": self.pairs,
            **{
                name: value if value is not None and isfinite(value) else None
                for name, value in figures.items()
            },
            "sprt": test,
            "endings": dict(self.endings),
            "faults": {"a": dict(self.faults[0]), "b": dict(self.faults[1])},
            "builds": {"a": len(self.builds[0]), "b": len(self.builds[1])},
        }
