"""A file that grows by whole lines, and survives a kill or a full disk. Matches and self-play keep one."""

import os
import sys
from io import FileIO
from pathlib import Path

from plyworks.engines.core.errors import InputError


class Ledger(FileIO):
    """Opening makes the file, and keeps other writers out until it is closed or this process dies."""

    def __init__(self, path: Path, writer: str) -> None:
        super().__init__(path, "a+")
        try:
            _lock(self)
        except (BlockingIOError, PermissionError):
            self.close()
            raise InputError(f"another {writer} is writing to {path}") from None

    def contents(self) -> bytes:
        self.seek(0)
        return self.readall()

    def mend(self) -> None:
        """Drops a last line that a kill cut short. Call it only on a file that is known to be ours."""
        data = self.contents()
        if not data.endswith(b"\n"):
            self.truncate(data.rfind(b"\n") + 1)


def encode(text: str) -> bytes:
    """What `append` writes. A name from the command line may hold bytes that are not UTF-8."""
    return text.encode(errors="replace")


def append(file: FileIO, text: str) -> None:
    """Adds all of the text, or on a full disk none of it."""
    size = file.seek(0, os.SEEK_END)
    data = encode(text)
    try:
        while data:
            data = data[file.write(data) :]
    except OSError as error:
        file.truncate(size)
        raise OSError(f"cannot write {file.name}: {error.strerror}") from error


def _lock(file: FileIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
