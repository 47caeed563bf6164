"""What a person sees of a match: progress on stderr, and the closing summary."""

from collections import Counter
from math import isfinite, isnan
from time import monotonic
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.stats import estimate
from plyworks.arena.match.tally import FAULTS, Tally

LOG_EVERY = 10.0  # seconds between lines of progress, where there is no terminal for a bar
VERDICTS = {"H1": "H1 accepted", "H0": "H0 accepted", None: "undecided"}


class Display:
    def __init__(self, tally: Tally, games: int) -> None:
        self.tally = tally
        self.games = games
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
        self.bar = Progress(
            *columns,
            console=self.console,
            transient=True,
            refresh_per_second=2,
            disable=not self.console.is_terminal,
        )
        self.task = self.bar.add_task(self._standing(), total=games, completed=len(tally.points))
        self.logged = monotonic()

    def __enter__(self) -> Self:
        if self.console.is_terminal:
            self.bar.start()
        return self

    def __exit__(self, *details: object) -> None:
        if self.console.is_terminal:
            self.bar.stop()

    def show(self, outcome: Outcome) -> None:
        if outcome.ending in FAULTS:
            self.console.print(f"Game {outcome.index + 1}: {outcome.reason}")
        if self.console.is_terminal:
            self.bar.update(self.task, advance=1, description=self._standing())
        elif monotonic() - self.logged >= LOG_EVERY:
            self.logged = monotonic()
            self.console.print(f"{len(self.tally.points)}/{self.games} {self._standing()}")

    def _standing(self) -> str:
        test = f"  LLR {self.tally.llr():.2f}" if self.tally.sprt else ""
        return f"{_score(self.tally)}  Elo {_elo(self.tally)}{test}"


def describe(tally: Tally) -> str:
    a, b = tally.settings.entrants
    strength = estimate(tally.pairs)
    limits = str(a.control) if a.control == b.control else f"{a.control} against {b.control}"
    rows = {
        "Match": f"{a.name} against {b.name}, {tally.settings.game}, {limits}",
        "Games": f"{len(tally.points)}: {_score(tally)}, {tally.summary()['score'] or 0:.1%}",
        "Pairs": f"{tally.pairs} with 0, 0.5, 1, 1.5 and 2 points",
        "Elo": _elo(tally),
    }
    if not isnan(strength.low):
        rows["Elo"] += f", 95% interval {strength.low:+.2f} to {strength.high:+.2f}"
        rows["nElo"] = f"{strength.nelo:+.2f} +/- {strength.nelo_error:.2f}, LOS {strength.superiority:.2%}"
    if sprt := tally.sprt:
        lower, upper = sprt.bounds
        test = f"[{sprt.elo0:g}, {sprt.elo1:g}] {sprt.model}: {VERDICTS[tally.verdict()]}"
        rows["SPRT"] = f"LLR {tally.llr():.2f} ({lower:.2f}, {upper:.2f}) {test}"
    rows["Endings"] = _counts(tally.endings)
    rows["Faults"] = "; ".join(
        f"{e.name}: {_counts(f)}" for e, f in zip((a, b), tally.faults, strict=True) if f
    )
    rows["Mixed"] = "; ".join(
        f"{len(builds)} builds of {e.name}"
        for e, builds in zip((a, b), tally.builds, strict=True)
        if len(builds) > 1
    )
    return "\n".join(f"{name:8}{text}" for name, text in rows.items() if text)


def _score(tally: Tally) -> str:
    return f"+{tally.results[1]} ={tally.results[0.5]} -{tally.results[0]}"


def _elo(tally: Tally) -> str:
    strength = estimate(tally.pairs)
    if isnan(strength.elo):
        return "unknown"
    return f"{strength.elo:+.2f}" + (f" +/- {strength.error:.2f}" if isfinite(strength.error) else "")


def _counts(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())
