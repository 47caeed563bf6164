"""What a match is: who plays, under which limits and rules."""

from dataclasses import dataclass, field

from plyworks.protocol.client import Dialect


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
    dialect: Dialect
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
    entrants: tuple[Entrant, Entrant]
    rules: dict[str, str] = field(default_factory=dict)  # the referee's options
    openings: OpeningPlan = OpeningPlan()
    adjudication: Adjudication = Adjudication()
    margin: float = 0.1  # how late a move may be
    patience: float = 60.0  # how long an answer may take where no time is set
    seed: int = 1
