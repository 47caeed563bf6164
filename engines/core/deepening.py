"""Iterative deepening for one thread, and the decision to stop."""

from collections.abc import Iterator

from engines.core.clock import Clock
from engines.core.line import Line
from engines.core.root import Root
from engines.core.worker import Worker

STABILITY_SCALES = (1.7, 1.35, 1.1, 1.0, 0.92, 0.85, 0.8)  # by iterations since the best move changed


def iterative_deepening(worker: Worker, root: Root, width: int, max_depth: int) -> Iterator[list[Line]]:
    """The best `width` lines at each depth. An aborted depth counts if it has all its lines."""
    lines: list[Line] = []
    for depth in range(1, max_depth + 1):
        found = []
        for rank in range(width):
            line = root.aspiration_window(rank, depth, lines[rank] if lines else None)
            if line is None:
                return
            found.append(line)
        lines = sorted(found, key=lambda line: -line.score)
        yield lines
        if worker.aborted:
            return


class Pace:
    """Spends less time on a move that stays best and takes most nodes, and more when its score falls."""

    def __init__(self, clock: Clock, choices: int) -> None:
        self.clock = clock
        self.choices = choices
        self.lines: list[Line] = []
        self.stable = 0

    def is_enough(self, best: Line, share_of_nodes: float) -> bool:
        """Asked once after each depth."""
        self.stable = self.stable + 1 if self.lines and self.lines[-1].pv[0] == best.pv[0] else 0
        self.lines.append(best)
        if self.clock.hard < float("inf") and self._is_settled(best):
            return self.clock.is_past(0)
        if self.clock.soft == self.clock.hard:
            return self.clock.is_past(self.clock.hard)
        fall = self.lines[max(len(self.lines) - 4, 0)].score - best.score
        scale = STABILITY_SCALES[min(self.stable, len(STABILITY_SCALES) - 1)]
        scale *= min(max(1 + fall / 100, 0.85), 1.5) * (2.0 - 1.45 * share_of_nodes)
        return self.clock.is_past(self.clock.soft * scale)

    def _is_settled(self, best: Line) -> bool:
        only_move = self.choices == 1 and best.depth >= 4
        return only_move or (best.mate is not None and best.depth >= abs(best.mate) + 4)
