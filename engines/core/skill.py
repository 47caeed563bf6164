"""Skill Level: the move comes from a short search of its own, and is drawn at random by its score."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import exp
from typing import NamedTuple

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import MAX_SKILL, Limits, Player, Report, Reporter, Settings
from plyworks.engines.core.scores import plies_to_the_end

DEPTH_ONE_NODES = 20_000  # beyond the budget, so that every line gets a score
DECISIVE = 12  # units by which a win in one ply is better than any other score; a win in n gets 1/n of that


class Handicap(NamedTuple):
    """`strength` runs from about -9 to 26. `unit` is the score of a bad mistake in this game."""

    strength: float
    unit: float

    @property
    def nodes(self) -> int:
        """No new depth starts after this many."""
        return round(40 * 2 ** (self.strength / 2))

    @property
    def lines(self) -> int:
        return max(round(24 * 2 ** (-self.strength / 4)), 2)

    @property
    def temperature(self) -> float:
        """A move that is worse by this score is chosen 1/e as often."""
        return float(self.unit * 2 ** (-self.strength / 3.5))

    @property
    def slip(self) -> float:
        """The chance of passing over the first choice of a style that gives one line."""
        return float(0.7 * 2 ** (-max(self.strength, 0) / 3))


class SkillScale(NamedTuple):
    """A game's levels. `strengths` are (level, strength), chosen so that the steps in Elo are even."""

    unit: float = 300
    strengths: tuple[tuple[float, float], ...] = ((0, 0), (MAX_SKILL, MAX_SKILL))

    def handicap(self, level: float) -> Handicap | None:
        return Handicap(interpolate(self.strengths, level), self.unit) if level < MAX_SKILL else None


def interpolate(points: Sequence[tuple[float, float]], x: float) -> float:
    (low_x, low_y), (high_x, high_y) = next(pair for pair in pairwise(points) if x <= pair[1][0])
    return low_y + (high_y - low_y) * (x - low_x) / (high_x - low_x)


def weights(lines: Sequence[Report], handicap: Handicap) -> list[float]:
    """A softmax of the scores. A win or a loss counts for less, the further off it is."""
    ends = [plies_to_the_end(line.score, line.mate) for line in lines]
    plain = [line.score for line, plies in zip(lines, ends, strict=True) if not plies] or [0]
    values = [
        (max(plain) if plies > 0 else min(plain)) + DECISIVE * handicap.unit / plies if plies else line.score
        for line, plies in zip(lines, ends, strict=True)
    ]
    return [exp((value - max(values)) / handicap.temperature) for value in values]


class Handicapped(Player):
    """A style at `Settings.skill`. Its analysis stays whole: a second player, which shares nothing, moves."""

    def __init__(
        self,
        style: Callable[[], Player],
        handicap: Callable[[float], Handicap | None],
    ) -> None:
        super().__init__()
        self.style = style
        self.handicap = handicap
        self.analyst = style()
        self.mover: Player | None = None

    def configure(self, settings: Settings) -> None:
        self.analyst.configure(replace(settings, skill=MAX_SKILL))
        super().configure(settings)

    def prepare(self) -> None:
        self.analyst.prepare()

    def new_game(self) -> None:
        super().new_game()
        self.analyst.new_game()
        self.mover = None

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        """On a game clock, nobody waits for the analysis."""
        handicap = self.handicap(self.settings.skill)
        if handicap is None:
            return self.analyst.choose(game, limits, clock, report)
        line = self._weak_line(game, limits, clock, handicap)
        if clock.is_game_clock:
            report(replace(line, line=1))
        else:
            self.analyst.choose(game, limits, clock, report)
        return line.pv[0]

    def _weak_line(self, game: Game, limits: Limits, clock: Clock, handicap: Handicap) -> Report:
        moves = list(limits.moves or game.moves())
        lines = self._lines(game, limits, clock, handicap)
        while (
            len(lines) == 1 < len(moves)
            and not clock.is_past(clock.soft)
            and self.random.random() < handicap.slip
        ):
            moves.remove(lines[0].pv[0])
            lines = self._lines(game, replace(limits, moves=tuple(moves)), clock, handicap)
        return self.random.choices(lines, weights(lines, handicap))[0]

    def _lines(self, game: Game, limits: Limits, clock: Clock, handicap: Handicap) -> list[Report]:
        latest: dict[int, Report] = {}

        def keep(line: Report) -> None:
            if line.line == 1:
                latest.clear()
            if line.pv:
                latest[line.line] = line

        self.mover = self.mover or self.style()
        self.mover.configure(Settings(hash_mb=2, multipv=handicap.lines, skill=0, seed=self.settings.seed))
        nodes = min(limits.most_nodes, 4 * handicap.nodes + DEPTH_ONE_NODES)
        short = Limits(limits.depth, nodes, None, limits.moves, lambda: latest[1].nodes >= handicap.nodes)
        self.mover.choose(game, short, clock, keep)
        return list(latest.values())
