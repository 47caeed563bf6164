"""What the commands that run engines for a long time need of the terminal."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

INTERRUPTED = 130


@contextmanager
def terminable() -> Iterator[None]:
    """SIGTERM acts like Ctrl-C."""
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)


def say(text: str) -> None:
    print(text, file=sys.stderr)


def show(text: str) -> None:
    """Prints names that the terminal may have no characters for."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def labelled(rows: dict[str, str]) -> str:
    return "\n".join(f"{name:8}{text}" for name, text in rows.items() if text)


def columns(rows: Sequence[Sequence[str]]) -> str:
    """The first column is set to the left, and the rest to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)
