"""The checkout's virtual environment. Old Pythons import this too, to be told that they are too old."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
VENV = ROOT / ".venv"
EXE = ".exe" if sys.platform == "win32" else ""
COMMANDS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = COMMANDS / f"python{EXE}"
OLDEST_PYTHON = (3, 11)


class ToolError(Exception):
    """A fault that the user can put right. It is shown without a traceback."""


def say(message: str) -> None:
    """Progress goes to stderr: stdout may belong to an engine's host."""
    print(message, file=sys.stderr, flush=True)


def call(*command: str | Path, failure: str, env: dict[str, str] | None = None, folder: Path = ROOT) -> None:
    """Runs a set-up step, away from stdin and stdout."""
    import subprocess

    if subprocess.call(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise ToolError(failure)


def become(*command: str | Path) -> NoReturn:
    """Replaces this process with the command, or on Windows waits for it."""
    if sys.platform == "win32":
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which decides
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


@contextmanager
def locked(name: str = "build") -> Iterator[None]:
    """Makes other scripts wait their turn. The system drops the lock when its holder dies."""
    BUILD.mkdir(exist_ok=True)
    with open(BUILD / f"{name}.lock", "a") as file:
        if sys.platform == "win32":
            import msvcrt
            from contextlib import suppress

            while True:
                with suppress(OSError):  # each try gives up after ten seconds
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def enter() -> None:
    """Starts the script again under .venv, unless it is there already."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        return
    with locked():
        if not PYTHON.exists():
            create()
    become(PYTHON, *sys.argv)


def create() -> None:
    if sys.version_info < OLDEST_PYTHON:
        raise ToolError(
            f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}. "
            f"Install a newer one, and name it the first time: python3.13 {sys.argv[0]} ..."
        )
    import venv

    say("Setting up .venv")
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
