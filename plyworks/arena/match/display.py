"""What a person sees of a match: progress on stderr, and the closing summary."""

from collections import Counter
from math import isfinite, isnan
from time import monotonic
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from plyworks.arena.match.console import columns, labelled
from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.standings import Row, Standings
from plyworks.arena.match.stats import estimate
from plyworks.arena.match.tally import FAULTS, Tally

LOG_EVERY = 10.0  # seconds between lines of progress, where there is no terminal for a bar
VERDICTS = {"H1": "H1 accepted", "H0": "H0 accepted", None: "undecided"}


class Display:
    def __init__(self, standings: Standings, games: int) -> None:
        self.standings = standings
        self.games = games * len(standings.tallies)
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        text = TextColumn("{task.description}", markup=False)
        parts = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), text
        self.bar = Progress(
            *parts,
            console=self.console,
            transient=True,
            refresh_per_second=2,
            disable=not self.console.is_terminal,
        )
        self.task = self.bar.add_task(self._standing(), total=self.games, completed=standings.games)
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
            self.console.print(f"{self.standings.games}/{self.games} {self._standing()}")

    def _standing(self) -> str:
        if not (tally := self.standings.only):
            return "  ".join(
                f"{self.standings.settings.entrants[index].name} {points:.1%}"
                for index, points in self.standings.scores()[:3]
            )
        test = f"  LLR {tally.llr():.2f}" if tally.sprt else ""
        return f"{_score(tally)}  Elo {_elo(tally)}{test}"


def describe(standings: Standings) -> str:
    rows = standings.rows()
    notes = {
        "Endings": _counts(standings.endings()),
        "Faults": "; ".join(f"{row.name}: {_counts(row.faults)}" for row in rows if row.faults),
        "Mixed": "; ".join(f"{row.builds} builds of {row.name}" for row in rows if row.builds > 1),
    }
    if standings.only:
        return labelled(_match(standings.only) | notes)
    settings = standings.settings
    limits = ", ".join(dict.fromkeys(str(entrant.control) for entrant in settings.entrants))
    kind = "gauntlet" if settings.gauntlet else "round robin"
    head = {"Match": f"{kind}, {settings.game}, {limits}", "Games": str(standings.games)}
    return "\n\n".join([labelled(head), _cross_table(standings, rows), labelled(notes)])


def _cross_table(standings: Standings, rows: list[Row]) -> str:
    """The strongest first. A cell has the row's wins, draws and losses against the column."""
    order = [index for index, _ in standings.scores()]
    rated = iter(sorted((i for i in order if rows[i].elo is not None), key=lambda i: -(rows[i].elo or 0)))
    order = [index if rows[index].elo is None else next(rated) for index in order]
    cells = {(a, b): _score(tally) for (a, b), tally in standings.tallies.items()}
    cells |= {(b, a): _score(tally, 1) for (a, b), tally in standings.tallies.items()}
    table = [["Engine", "Elo", "+/-", "Games", "Score", *map(str, range(1, len(rows) + 1))]]
    for rank, index in enumerate(order, 1):
        row = rows[index]
        elo = "unknown" if row.elo is None else f"{row.elo:+.1f}"
        error = "" if row.elo_error is None else f"{row.elo_error:.1f}"
        results = [cells.get((index, other), ".") for other in order]
        score = f"{row.points / row.games:.1%}" if row.games else ""
        table.append([f"{rank} {row.name}", elo, error, str(row.games), score, *results])
    return columns(table)


def _match(tally: Tally) -> dict[str, str]:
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
    return rows


def _score(tally: Tally, side: int = 0) -> str:
    return f"+{tally.results[1 - side]} ={tally.results[0.5]} -{tally.results[side]}"


def _elo(tally: Tally) -> str:
    strength = estimate(tally.pairs)
    if isnan(strength.elo):
        return "unknown"
    return f"{strength.elo:+.2f}" + (f" +/- {strength.error:.2f}" if isfinite(strength.error) else "")


def _counts(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())
