"""The tables in some folders. A file is opened when it is first probed, and then serves every thread."""

import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from threading import RLock

from plyworks.engines.chess.syzygy.file import TableFile
from plyworks.engines.chess.syzygy.indexing import fill_numbering
from plyworks.engines.core.errors import RecordError

FILE_NAME = re.compile(r"(?=\w{4,8}\.)KQ*R*B*N*P*vKQ*R*B*N*P*\.rtb[wz]")  # three to seven pieces
WDL, DTZ = ".rtbw", ".rtbz"
OPEN_FILES = 4096  # each mapping keeps one, and a full set has 3,022

fill_numbering()


class Tablebase:
    def __init__(self, folders: str) -> None:
        """Raises RecordError if there are no tables of one of the two kinds."""
        self._folders = {
            name: folder
            for folder in filter(None, folders.split(os.pathsep))
            for name in os.listdir(folder)
            if FILE_NAME.fullmatch(name)
        }
        if not self._folders:
            raise RecordError("it holds no Syzygy tables")
        stems = {name.partition(".")[0] for name in self._folders}
        for kind in (WDL, DTZ):
            if not any(name.endswith(kind) for name in self._folders):
                raise RecordError(f"it needs {kind} files too: {_listed([stem + kind for stem in stems])}")
        self.max_pieces = max(map(len, stems)) - 1
        self._files: dict[str, TableFile | None] = {}
        self._lock = RLock()
        needed = {stem + kind for stem in stems for kind in (WDL, DTZ)}
        needed.update(each + WDL for stem in stems for each in _after_captures(stem))
        missing = needed.difference(self._folders)
        self._faults = [f"SyzygyPath lacks {_listed(missing)}"] if missing else []
        _allow_open_files()

    def name_of(self, material: str, kind: str) -> str | None:
        """The file for material such as KvKR, which may list the sides the other way round."""
        return next(
            (name for name in (material + kind, swapped(material) + kind) if name in self._folders), None
        )

    def open(self, name: str) -> TableFile | None:
        """The file stays mapped for as long as its TableFile lives. None if it cannot be used."""
        with self._lock:
            if name not in self._files:
                try:
                    self._files[name] = TableFile(Path(self._folders[name], name))
                except RecordError as error:
                    self.drop(name, f"is damaged: {error}")
                except OSError as error:
                    self.drop(name, f"cannot be read: {error.strerror}")
            return self._files[name]

    def drop(self, name: str, fault: str) -> None:
        with self._lock:
            if self._files.get(name, True):
                self._files[name] = None
                self._faults.append(f"Syzygy table {name} {fault}; it is left out")

    def new_faults(self) -> list[str]:
        """Gives each fault once."""
        with self._lock:
            faults, self._faults = self._faults, []
        return faults


def swapped(material: str) -> str:
    return "v".join(reversed(material.split("v")))


def _after_captures(material: str) -> Iterator[str]:
    """The tables that a probe of this one needs, with the larger side first."""
    for i, letter in enumerate(material):
        if letter not in "Kv" and len(material) > len("KRvK"):
            sides = (material[:i] + material[i + 1 :]).split("v")
            yield "v".join(sorted(sides, key=lambda side: (-len(side), [*map("KQRBNP".index, side)])))


def _listed(names: Collection[str]) -> str:
    return min(names) + (f" and {len(names) - 1} more" if len(names) > 1 else "")


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (OPEN_FILES if hard < 0 else min(OPEN_FILES, hard), hard)
                )
