"""Builds checkers tables of DTM. Run it again after an interruption: it keeps the sound files."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from rich.progress import Progress

from plyworks.engines.checkers.retrograde import solve
from plyworks.engines.checkers.slices import MOST_PIECES, Material, materials
from plyworks.engines.checkers.table_file import dtm_path, read_dtm, write_dtm
from plyworks.engines.checkers.tables import EndgameTables
from plyworks.engines.core.errors import RecordError


def is_built(folder: Path, material: Material, say: Callable[[str], object]) -> bool:
    try:
        return dtm_path(folder, material).exists() and bool(read_dtm(folder, material))
    except RecordError as error:
        say(f"{error}; building it again")
        return False


def needed_tables(
    folder: Path, material: Material, built: Iterable[Material], held: EndgameTables
) -> EndgameTables:
    """Only the tables that are one move away from a slice, to spare memory."""
    tables = EndgameTables()
    for other in built:
        crownings = material.men + material.foe_men - other.men - other.foe_men
        if material.leads_to(other) and (sum(other) < sum(material) or crownings == 1):
            tables.add(other, held.slices.get(other) or read_dtm(folder, other))
    return tables


def build(folder: Path, wanted: list[Material]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    built: list[Material] = []
    tables = EndgameTables()
    with Progress() as progress:
        task = progress.add_task("", total=sum(material.size for material in wanted))
        for material in wanted:
            if material in built:
                continue
            pair = {material, material.swapped()}
            progress.update(task, description=f"{material.name:7}")
            if all(is_built(folder, each, progress.console.out) for each in pair):
                progress.advance(task, sum(each.size for each in pair))
            else:
                tables = needed_tables(folder, material, built, tables)
                for each, entries in solve(material, tables, False, partial(progress.advance, task)).items():
                    write_dtm(folder, each, bytes(entries))
            built += pair


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.checkers_endgames", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the tables go")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--pieces", type=int, choices=range(2, MOST_PIECES + 1), default=5, help="default: 5")
    choice.add_argument("--only", metavar="NAME", help="one table, such as KKKvKM, and those it leads to")
    arguments = parser.parse_args()
    wanted = materials(arguments.pieces)
    if arguments.only:
        goal = {material.name: material for material in materials(MOST_PIECES)}.get(arguments.only)
        if goal is None:
            parser.error(f"no table is called '{arguments.only}': each side is its Ks, then its Ms")
        wanted = [material for material in materials(MOST_PIECES) if goal.leads_to(material)]
    try:
        build(arguments.folder, wanted)
    except (OSError, MemoryError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command goes on from here.")


if __name__ == "__main__":
    main()
