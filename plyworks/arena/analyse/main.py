"""The command line of `plyworks analyse`."""

import argparse
import signal
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console

from plyworks.adapters import records
from plyworks.adapters.records import Collection
from plyworks.adapters.registry import GAMES
from plyworks.arena.analyse.annotator import Annotator, Job
from plyworks.arena.analyse.output import Output
from plyworks.arena.analyse.progress import progress
from plyworks.arena.flags import between
from plyworks.arena.shared.origin import check_suffix
from plyworks.engines.core.errors import RecordError

MOVETIME = 0.5


def main(argv: Sequence[str]) -> int:
    arguments = _parser().parse_args(argv)
    check_suffix(arguments.out, arguments.game)
    games = _read(arguments.file, arguments.game)
    output = Output(arguments.out, games, arguments.movetime)
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    output.save()  # so that a place that cannot be written is refused before any work
    try:
        _annotate(output, arguments.jobs, arguments.movetime, console)
    finally:
        output.save()
        if output.summary.players:
            Console().print(output.summary.table())
        console.print(f"{len(games) - len(output.left)} of {len(games)} games are annotated in {output.path}")
    return 1 if output.left else 0


def _annotate(output: Output, cores: int, seconds: float, console: Console) -> None:
    """With fewer games than cores, each engine gets several threads."""
    total, engines = len(output.games), max(min(cores, len(output.left)), 1)

    def jobs() -> Iterator[Job]:
        for place in sorted(output.left):
            try:
                yield Job(place, output.games[place])
            except RecordError as error:
                console.print(f"Left as it was: {error}")
                advance(1)

    with (
        progress(console, total - len(output.left), total) as advance,
        Annotator(engines, cores // engines, seconds, advance) as annotator,
    ):
        for job in annotator.run(jobs()):
            if job.error:
                console.print(f"Left as it was: game {job.place + 1}: {job.error}")
            else:
                output.add(job.place, job.tree)


def _read(path: Path, game: str) -> Collection:
    try:
        games = Collection(path.read_bytes(), game)
        if all(isinstance(item, RecordError) for item in games):
            records.read(games.text, game)  # raises the first fault, or that there is no game
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None
    return games


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plyworks analyse",
        description="Annotate every game of a file with scores, mistakes and better lines.",
        epilog="Run the same command again to go on after an interruption.",
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("file", type=Path, help="the games, in the game's record format")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="it may be the file itself")
    parser.add_argument(
        "--movetime",
        type=between(float, 0.001, 3600),
        default=MOVETIME,
        metavar="S",
        help=f"seconds for each position (default {MOVETIME})",
    )
    parser.add_argument(
        "-j", "--jobs", type=between(int, 1, 256), default=1, metavar="N", help="cores to use (default 1)"
    )
    return parser
