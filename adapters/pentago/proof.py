"""Pentago Swap's side of `plyworks prove` and `plyworks verify`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from plyworks.adapters.pentago.adapter import ADAPTER
from plyworks.engines.core.errors import PositionError
from plyworks.engines.pentago.book import LEAF_NODES, SHIPPED, Book, encode_book
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.proof.check import Flaw, Leaf, Walk, confirm, solve_leaves
from plyworks.engines.pentago.proof.graph import ProofGraph
from plyworks.engines.pentago.proof.leaves import Finding, examine_all
from plyworks.engines.pentago.proof.positions import goals

T = TypeVar("T")
Run = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # gives each task's result, in any order

TASK_POSITIONS = 8
CLAIM = "White wins"


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Search:
    """Hands out positions to examine, until what is found in them makes a book."""

    def __init__(self, game: Pentago, leaf_nodes: int | None) -> None:
        if (roots := goals(game)) is None:
            raise PositionError("White does not win: the game is over, or Black can end it at once")
        self.leaf_nodes = leaf_nodes or LEAF_NODES
        self.examine = partial(examine_all, leaf_nodes=self.leaf_nodes)
        self.graph = ProofGraph(roots)
        self.cost = 1.0
        self.seconds = 0.0

    def add(self, fields: Sequence[Any]) -> None:
        """A result of `examine`, perhaps read back from JSON. Raises ValueError or TypeError."""
        finding = Finding.parse(fields)
        self.graph.add(finding)
        self.seconds += finding.seconds

    def tasks(self, most: int) -> list[list[int]]:
        """None once the search is over."""
        self.cost = self.graph.update()
        keys = self.graph.frontier() if 0 < self.cost < float("inf") else ()
        return list(islice(batches(keys, TASK_POSITIONS), most))

    def is_proved(self) -> bool:
        return self.cost == 0

    def progress(self) -> str:
        won, examined = self.graph.won(), self.graph.examined
        counts = (f"{won[stones]:,}/{examined[stones]:,} with {stones}" for stones in sorted(examined))
        return f"{examined.total():,} positions examined; won, by stones: {', '.join(counts) or 'none'}"

    def book(self) -> bytes:
        return encode_book(self.graph.entries(), self.leaf_nodes)


class Check:
    """Each step returns what it has shown, or raises `failure`, which `describe` puts in words."""

    failure = Flaw

    def __init__(self, game: Pentago, path: Path | None) -> None:
        self.book = Book(path or SHIPPED)
        self.root = game.state()
        self.leaves: list[Leaf] = []

    def describe(self, flaw: Flaw) -> str:
        line = " ".join(map(ADAPTER().format_move, flaw.line))
        return f"{flaw.problem} {f'after {line}' if line else 'at the root'}"

    def walk(self) -> str:
        walk = Walk(self.book, self.root)
        self.leaves = walk.leaves
        return (
            f"The book answers all {walk.replies:,} moves of Black's, with {len(walk.seen):,} of its "
            f"{len(self.book):,} entries. {len(self.leaves):,} of those are leaves."
        )

    def solve_leaves(self, run: Run, show: Callable[[str], None]) -> str:
        nodes: list[int] = []
        seconds = 0.0
        solve = partial(solve_leaves, leaf_nodes=self.book.leaf_nodes)
        for counts, spent in run(solve, batches(self.leaves, TASK_POSITIONS)):
            nodes += counts
            seconds += spent
            show(f"{len(nodes):,} of {len(self.leaves):,} leaves proved")
        return (
            f"The solver proves all {len(nodes):,} leaves, each on an empty table, in {sum(nodes):,} nodes "
            f"and {seconds:,.0f} s of processor time. The slowest takes {max(nodes, default=0):,} nodes."
        )

    def sample(self, run: Run, show: Callable[[str], None], seconds: float, seed: int, skip: int) -> str:
        by_plies: Counter[int] = Counter()
        spent = 0.0
        shuffled = Random(seed).sample(self.leaves, len(self.leaves))
        leaves = (leaf for leaf in shuffled[skip:] if spent < seconds)
        for plies, took in run(partial(confirm, leaf_nodes=self.book.leaf_nodes, seed=seed), leaves):
            by_plies[plies] += 1
            spent += took
            show(f"{by_plies.total():,} leaves sampled in {spent:,.0f} s, {by_plies[0]:,} confirmed whole")
        below = ", ".join(f"{count:,} at {plies} plies" for plies, count in sorted(by_plies.items()) if plies)
        return (
            f"Of {by_plies.total():,} random leaves, the plain prover confirms {by_plies[0]:,} whole, "
            f"in {spent:,.0f} s of processor time."
        ) + (f" Of the others it confirms only one random position below: {below}." if below else "")
