"""The solver's part of a proof. These functions run in worker processes, each time on an empty table."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from operator import index
from threading import local
from time import thread_time
from typing import Any, NamedTuple

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Report, Settings
from plyworks.engines.pentago.best import PARAMETERS
from plyworks.engines.pentago.book import MOVES
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.proof.positions import game_of, key_of
from plyworks.engines.pentago.prover import Prover, Stopped
from plyworks.engines.pentago.root_solver import RootSolver, budgets
from plyworks.engines.pentago.solver import Solver

TABLE_MB = Settings().hash_mb / 2  # what the solver has in play, by default
CANDIDATES = 12
RANKING_NODES = 20_000  # of alpha-beta, to choose the candidates

_thread = local()  # a Dask worker runs several tasks at once


class Finding(NamedTuple):
    """What one search made of a position. With neither a win nor candidates, White has no win."""

    key: int
    win: int  # a winning move, or 0
    candidates: Sequence[tuple[int, int]]  # moves to try, with alpha-beta's scores, best first
    nodes: int
    seconds: float  # of processor time

    @classmethod
    def parse(cls, fields: Sequence[Any]) -> "Finding":
        key, win, candidates, nodes, seconds = fields
        scored = [(index(move), index(score)) for move, score in candidates]
        if (win and index(win) not in MOVES) or any(move not in MOVES for move, _ in scored):
            raise ValueError("no such move")
        return cls(index(key), index(win), scored, index(nodes), float(seconds))


def fresh_prover(game: Pentago, nodes: int) -> Prover:
    if not hasattr(_thread, "solver"):
        _thread.solver = Solver(TABLE_MB)
    solver: Solver = _thread.solver
    solver.clear()
    solver.limit(Clock(), inf, nodes)
    return Prover(game, game.moves(), solver)


def examine_all(keys: Sequence[int], leaf_nodes: int) -> list[Finding]:
    return [examine(key, leaf_nodes) for key in keys]


def examine(key: int, leaf_nodes: int) -> Finding:
    """Looks for a win as `best` does."""
    started = thread_time()
    prover = fresh_prover(game_of(key), leaf_nodes)
    win, candidates = None, []
    try:
        win = RootSolver(prover).find_win()
    except Stopped:
        candidates = _candidates(prover.game)
    return Finding(key, win.pv[0] if win else 0, candidates, prover.solver.nodes, thread_time() - started)


def _candidates(game: Pentago) -> list[tuple[int, int]]:
    distinct: dict[int, int] = {}
    for move in game.root_moves():
        game.play(move)
        distinct.setdefault(key_of(game), move)
        game.undo()
    search = AlphaBeta(PARAMETERS)
    search.configure(Settings(hash_mb=2, multipv=CANDIDATES))
    lines: dict[int, Report] = {}
    limits = Limits(nodes=RANKING_NODES, moves=tuple(distinct.values()))
    search.choose(game, limits, Clock(), lambda line: lines.update({line.line: line}))
    return [(line.pv[0], line.score) for line in lines.values() if (line.mate or 0) >= 0]


def nodes_to_prove(key: int, move: int, nodes: int) -> int | None:
    """The solver's nodes to prove that the move wins, or None if this many do not.

    What a budget finds depends on the order of the search, so a second try repeats `examine`'s exactly.
    """
    game = game_of(key)
    prover = fresh_prover(game, nodes)
    with suppress(Stopped):
        if any(prover.wins(move, quiet_moves=budget) for budget in budgets(game.empty_cells())):
            return prover.solver.nodes
    prover = fresh_prover(game, nodes)
    with suppress(Stopped):
        if (win := RootSolver(prover).find_win()) and win.pv[0] == move:
            return prover.solver.nodes
    return None
