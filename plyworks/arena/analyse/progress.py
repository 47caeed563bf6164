"""Progress on stderr: a bar in a terminal, and elsewhere a line now and then."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TimeRemainingColumn

LOG_EVERY = 10.0  # seconds
STANDING = "{task.completed:.1f} of {task.total} games"


@contextmanager
def progress(console: Console, done: int, total: int) -> Iterator[Callable[[float], None]]:
    """Gives the function that counts a share of a game. Any thread may call it."""
    bar = Progress(
        BarColumn(), STANDING, TimeRemainingColumn(), console=console, transient=True, refresh_per_second=2
    )
    task, due = bar.add_task("", total=total, completed=done), 0.0

    def advance(share: float) -> None:
        nonlocal due
        bar.advance(task, share)
        if not console.is_terminal and monotonic() >= due:
            due = monotonic() + LOG_EVERY
            console.print(STANDING.format(task=bar.tasks[0]))

    with bar if console.is_terminal else nullcontext():
        yield advance
