"""The line that CheckerBoard shows in its status bar, and keeps as a move's analysis."""

from collections.abc import Sequence

from plyworks.adapters.checkers.notation import format_move
from plyworks.engines.core.player import Report

LONGEST = 900  # CheckerBoard has room for 1023 bytes
PV_MOVES = 12


class Status:
    """Scores are for the side to move, which is named."""

    def __init__(self, sides: Sequence[str], turn: int, all_scores: bool, notice: str = "") -> None:
        self._side = sides[turn]
        self._all_scores = all_scores
        self._notice = notice
        self._lines: list[Report] = []
        self._text = ""

    @property
    def mate(self) -> int | None:
        """Plies to the proved end of the best line."""
        return self._lines[0].mate if self._lines else None

    def add(self, report: Report, seconds: float) -> str:
        """The text after this report."""
        if report.error:
            self._notice = f"Error: {report.error}. "
        else:
            self._lines[report.line - 1 :] = [report]
            self._text = self._describe(report, seconds)
        return (self._notice + self._text)[:LONGEST]

    def _describe(self, report: Report, seconds: float) -> str:
        speed = report.nodes / max(seconds, 1e-3) / 1000
        effort = f"depth {report.depth}, {seconds:.1f} s, {speed:.0f} kN/s"
        if self._all_scores:
            scores = ", ".join(f"{format_move(line.pv[0])} {describe_score(line)}" for line in self._lines)
            return f"{self._side}: {scores}; {effort}"
        pv = " ".join(map(format_move, report.pv[:PV_MOVES]))
        return f"{self._side} {describe_score(report)}, {effort}, pv {pv}"


def describe_score(report: Report) -> str:
    if report.mate is not None:
        plies = abs(report.mate)
        return f"{'wins' if report.mate > 0 else 'loses'} in {plies} {'ply' if plies == 1 else 'plies'}"
    return {"lower": "at least ", "upper": "at most ", None: ""}[report.bound] + f"{report.score:+}"
