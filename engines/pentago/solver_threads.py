"""The solver on several threads. They search the same question and share one table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from threading import Thread

from plyworks.engines.core.clock import Clock
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.solver import Solver

SOLO_NODES = 10_000  # most questions are answered sooner than a thread starts

Question = Callable[[Pentago, Solver], bool | None]  # None if the solver is stopped


def search_together(game: Pentago, solver: Solver, helpers: Sequence[Solver], ask: Question) -> bool | None:
    """The solver's answer. Its limits bind the helpers too, and their nodes are added to its own."""
    if not helpers:
        return ask(game, solver)
    node_limit = solver.node_limit

    def allow(nodes: int) -> None:
        solver.limit(solver.clock, solver.deadline, min(nodes, node_limit - solver.nodes))

    allow(SOLO_NODES)
    answer = ask(game, solver)
    if answer is None and (share := (node_limit - solver.nodes) // (len(helpers) + 1)) > 0:
        allow(share)
        answer = _with_helpers(game, solver, helpers, ask, share)
    allow(node_limit)
    return answer


def _with_helpers(
    game: Pentago, solver: Solver, helpers: Sequence[Solver], ask: Question, nodes: int
) -> bool | None:
    helpers_clock = Clock()
    started: list[tuple[Thread, Solver]] = []
    try:
        with suppress(RuntimeError, MemoryError):  # the system has no more threads
            for helper in helpers:
                if solver.clock.is_past(solver.deadline):
                    break
                helper.nodes = 0
                helper.limit(helpers_clock, inf, nodes)
                thread = Thread(target=ask, args=(game.copy(), helper), daemon=True)
                thread.start()
                started.append((thread, helper))
        return ask(game, solver)
    finally:
        helpers_clock.stop()
        for thread, helper in started:
            thread.join()
            solver.nodes += helper.nodes
