"""Checkers: the cost of its endgame tables."""

from collections.abc import Iterator
from time import perf_counter

from plyworks.engines.checkers.library import SHIPPED_SLICES, add_shipped
from plyworks.engines.checkers.retrograde import solve
from plyworks.engines.checkers.tables import EndgameTables
from scripts.benchmarks.subject import Figure, Subject


def endgame_tables(subject: Subject) -> Iterator[Figure]:
    """Loading the shipped tables, and solving them all again."""
    started = perf_counter()
    add_shipped(EndgameTables())
    yield Figure("load the tables of 4 pieces", (perf_counter() - started) * 1000, "ms")
    started, tables = perf_counter(), EndgameTables()
    for material in SHIPPED_SLICES:
        if material not in tables.slices:
            for each, entries in solve(material, tables, False, lambda _: None).items():
                tables.add(each, bytes(entries))
    yield Figure("solve the tables of 4 pieces", perf_counter() - started, "s")


MEASURES = (endgame_tables,)
