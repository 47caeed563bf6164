"""Builds checkers endgame tables. Run it again after an interruption: it keeps the sound files."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from rich.progress import Progress

from plyworks.engines.checkers.library import (
    dtz_path_of,
    path_of,
    read_dtz,
    read_slice,
    write_dtz,
    write_slice,
)
from plyworks.engines.checkers.retrograde import solve, solve_dtz
from plyworks.engines.checkers.slices import MOST_PIECES, Material, materials
from plyworks.engines.checkers.tables import EndgameTables
from plyworks.engines.core.errors import RecordError


def leads_to(material: Material, other: Material) -> bool:
    """Whether captures and crownings can turn the pieces of one slice into those of another."""
    sides = (material, material.swapped())
    return any(
        other.men <= side.men
        and other.foe_men <= side.foe_men
        and other.kings + other.men <= side.kings + side.men
        and other.foe_kings + other.foe_men <= side.foe_kings + side.foe_men
        for side in sides
    )


def is_sound(path: Path, read: Callable[[], object], say: Callable[[str], object]) -> bool:
    try:
        return path.exists() and read() is not None
    except RecordError as error:
        say(f"{error}; building it again")
        return False


def needed_tables(
    folder: Path, material: Material, built: Iterable[Material], held: EndgameTables
) -> EndgameTables:
    """Only the tables that are within two moves of a slice, to spare memory."""
    tables = EndgameTables()
    for other in built:
        crownings = material.men + material.foe_men - other.men - other.foe_men
        if leads_to(material, other) and (sum(other) < sum(material) or crownings <= 2):
            tables.add(other, held.slices.get(other) or read_slice(folder, other))
            tables.add_dtz(other, held.dtz.get(other) or read_dtz(folder, other, tables.slices[other]))
    return tables


def missing_parts(folder: Path, pair: set[Material], say: Callable[[str], object]) -> tuple[bool, bool]:
    """Whether a slice and its twin lack their plies to the end, and their DTZ."""
    if not all(is_sound(path_of(folder, each), partial(read_slice, folder, each), say) for each in pair):
        return True, True
    readers = {each: partial(read_dtz, folder, each, read_slice(folder, each)) for each in pair}
    return False, not all(is_sound(dtz_path_of(folder, each), readers[each], say) for each in pair)


def build(folder: Path, wanted: list[Material]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    built: list[Material] = []
    tables = EndgameTables()
    with Progress() as progress:
        task = progress.add_task("", total=2 * sum(material.size for material in wanted))
        advanced = partial(progress.advance, task)
        for material in wanted:
            if material in built:
                continue
            pair = {material, material.swapped()}
            progress.update(task, description=f"{material.name:7}")
            lacks_ends, lacks_dtz = missing_parts(folder, pair, progress.console.out)
            advanced((2 - lacks_ends - lacks_dtz) * sum(each.size for each in pair))
            if lacks_dtz:
                tables = needed_tables(folder, material, built, tables)
                if lacks_ends:
                    for each, entries in solve(material, tables, advanced).items():
                        write_slice(folder, each, entries)
                for each in pair:
                    tables.add(each, read_slice(folder, each))
                for each, distances in solve_dtz(material, tables, advanced).items():
                    write_dtz(folder, each, distances)
                    tables.add_dtz(each, distances)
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
        wanted = [material for material in materials(MOST_PIECES) if leads_to(goal, material)]
    try:
        build(arguments.folder, wanted)
    except (OSError, MemoryError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command goes on from here.")


if __name__ == "__main__":
    main()
