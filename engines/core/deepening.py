"""Iterative deepening for one thread, and the decision to stop."""

from collections.abc import Iterator
from contextlib import contextmanager

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.line import Line
from plyworks.engines.core.root import Root
from plyworks.engines.core.worker import Worker

STABILITY_SCALES = (1.7, 1.35, 1.1, 1.0, 0.92, 0.85, 0.8)  # by iterations since the best move changed
LEAST_BUDGET = 2000  # nodes for an attempt at a proof


class Deepening:
    """Attempts at proofs come after a depth, and together take about half of the nodes at most."""

    def __init__(self, worker: Worker, root: Root) -> None:
        self.worker = worker
        self.root = root
        self.proof_nodes = 0

    def depths(self, width: int, max_depth: int, shorten: bool = False) -> Iterator[list[Line]]:
        """The best `width` lines at each depth. An aborted depth counts if it has all its lines."""
        lines: list[Line] = []
        for depth in range(1, max_depth + 1):
            found = []
            for rank in range(width):
                line = self._best_line(rank, depth, lines[rank] if lines else None)
                if line is None:
                    return
                if shorten and line.wins_within(depth):
                    with self._budget():
                        line = self.shortest(line)
                self.root.promote(line.pv[0], rank)
                found.append(line)
            lines = sorted(found, key=lambda line: -line.score)
            for rank, line in enumerate(lines):
                self.root.promote(line.pv[0], rank)
            yield lines
            if self.worker.aborted or lines[0].is_shortest:
                return

    def shortest(self, line: Line) -> Line:
        """The quickest win that an exhaustive search finds before it is aborted."""
        while line.mate is not None and line.mate > 0 and not (line.is_shortest or self.worker.aborted):
            quicker = self.root.prove_win(line.mate - 1) if line.mate > 1 else None
            line = (
                quicker._replace(depth=line.depth)
                if quicker
                else line._replace(is_shortest=not self.worker.aborted)
            )
        return line

    def _best_line(self, rank: int, depth: int, last: Line | None) -> Line | None:
        if last is not None and last.mate is not None and self.root.rank_of(last.pv[0]) >= rank:
            line = self.root.prove(rank, depth, last)
            return line or (None if self.worker.aborted else last._replace(depth=depth))  # a proof stands
        line = self.root.aspiration(rank, depth, last)
        if line is None or self.worker.aborted or not self.root.is_likely(line):
            return line
        with self._budget():
            return self.root.prove(rank, depth, line) or line

    @contextmanager
    def _budget(self) -> Iterator[None]:
        worker = self.worker
        first, limit = worker.nodes, worker.node_limit
        worker.set_node_limit(min(first + max(first - 2 * self.proof_nodes, LEAST_BUDGET), limit))
        yield
        self.proof_nodes += worker.nodes - first
        worker.set_node_limit(limit)


class TimeManager:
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
        if self.clock.is_game_clock and self._is_settled(best):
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
