"""`plyworks-checkers --build-tables`."""

import sys
from pathlib import Path
from threading import Lock

from plyworks.engines.checkers.builder import Builder
from plyworks.engines.checkers.slices import MOST_PIECES, materials
from plyworks.engines.core.errors import InputError

WIDTH = 40


class ProgressBar:
    """On stderr. Where that is no terminal, each tenth gets a line."""

    def __init__(self, total: int) -> None:
        self.total, self.done, self.shown = total, 0, -1
        self.is_live = sys.stderr.isatty()
        self.lock = Lock()

    def advance(self, work: int) -> None:
        with self.lock:
            self.done += work
            step = (1000 if self.is_live else 10) * self.done // self.total
            if step != self.shown:
                self.shown = step
                bar = f"[{'#' * (WIDTH * self.done // self.total):{WIDTH}}] {self.done / self.total:6.1%}"
                print(bar, end="\r" if self.is_live else "\n", file=sys.stderr, flush=True)

    def say(self, text: str) -> None:
        with self.lock:
            print(text.ljust((WIDTH + 9) * self.is_live), file=sys.stderr, flush=True)


def build_tables(pieces: str, folder: Path, threads: int) -> None:
    if pieces not in map(str, range(2, MOST_PIECES + 1)):
        raise InputError(f"tables have 2 to {MOST_PIECES} pieces, not '{pieces}'")
    wanted = materials(int(pieces))
    bar = ProgressBar(2 * sum(material.size for material in wanted))
    try:
        Builder(folder, bar.advance, bar.say).build(wanted, threads)
    except OSError as error:
        raise InputError(str(error)) from error
    bar.say(f"All {len(wanted)} tables are in {folder}. Name that folder in the option Endgame Path.")
