"""What a match is: who plays, under which limits and rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from string import ascii_lowercase

LETTERS = ascii_lowercase  # what flags call the engines


@dataclass(frozen=True)
class Control:
    """One side's limits. Times are in seconds."""

    base: float | None = None
    increment: float = 0.0
    period: int | None = None  # moves after which `base` is added again
    movetime: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def __str__(self) -> str:
        parts = []
        if self.base is not None:
            parts.append(f"{f'{self.period}/' if self.period else ''}{self.base:g}+{self.increment:g}")
        limits = {"movetime": self.movetime, "nodes": self.nodes, "depth": self.depth}
        return " ".join(parts + [f"{name}={value}" for name, value in limits.items() if value is not None])


@dataclass(frozen=True)
class Entrant:
    name: str
    command: tuple[str, ...]  # empty for our own engine, which each worker finds for itself
    dialect: str  # its protocol
    options: dict[str, str]
    control: Control


@dataclass(frozen=True)
class Adjudication:
    resign: tuple[int, int] | None = None  # score, moves
    draw: tuple[int, int, int] | None = None  # first ply, score, moves
    max_plies: int | None = None


@dataclass(frozen=True)
class OpeningPlan:
    digest: str | None = None  # of the file's text; None for generated openings
    plies: int | None = None
    balance: int = 60
    in_order: bool = False


@dataclass(frozen=True)
class Settings:
    """All that decides how games go, and so must stay the same when a match resumes."""

    game: str
    entrants: tuple[Entrant, ...]
    rules: dict[str, str] = field(default_factory=dict)  # the referee's options
    openings: OpeningPlan = OpeningPlan()
    adjudication: Adjudication = Adjudication()
    margin: float = 0.1  # how late a move may be
    patience: float = 60.0  # how long an answer may take where no time is set
    seed: int = 1
    gauntlet: bool = False  # only the first engine plays the others

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        everyone = combinations(range(len(self.entrants)), 2)
        return [(a, b) for a, b in everyone if not (self.gauntlet and a)]

    def place(self, index: int) -> tuple[tuple[int, int], int]:
        """A game's pairing, and its number there. Each round has a pair of games for every pairing."""
        rounds, pairing = divmod(index // 2, len(self.pairings))
        return self.pairings[pairing], 2 * rounds + index % 2

    def indices(self, games: int) -> Iterator[int]:
        """Of the games that give each pairing so many."""
        whole_rounds = range((games + games % 2) * len(self.pairings))
        return (index for index in whole_rounds if self.place(index)[1] < games)
