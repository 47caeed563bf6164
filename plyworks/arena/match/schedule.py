"""Hands out the games that a journal lacks, and keeps each result as it comes."""

import secrets
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from plyworks.adapters.records import Record
from plyworks.arena.match import identity, openings, referee, seats
from plyworks.arena.match.console import say
from plyworks.arena.match.identity import Identity
from plyworks.arena.match.journal import Journal
from plyworks.arena.match.referee import Fixture, Outcome
from plyworks.arena.match.settings import Settings
from plyworks.arena.pool import open_pool


def begin(args: Namespace, settings: Settings, journal: Journal) -> Settings:
    """Starts or resumes the match in the journal. Returns the settings with their seed."""
    seed = journal.stored.get("seed", secrets.randbelow(10**9)) if args.seed is None else args.seed
    settings = replace(settings, seed=seed)
    if kept := journal.begin(settings):
        say(f"{journal.games_path} held text that the journal lacks. It is kept as {kept}.")
    return settings


def play(
    args: Namespace,
    settings: Settings,
    journal: Journal,
    games: int,
    options: Callable[[int], list[dict[str, int]]] = lambda index: [],
) -> Generator[Outcome, None, None]:
    """Plays until each pairing has `games`, or it is closed. `options` is asked as each game starts."""
    if all(index in journal.outcomes for index in settings.indices(games)):
        return
    run, start = secrets.token_hex(8), Record(settings.game, options=settings.rules)
    begun = {  # by round: all pairings play the same openings
        settings.place(index)[1] // 2: replace(start, position=outcome.position, moves=outcome.opening)
        for index, outcome in journal.outcomes.items()
    }
    source = _openings(args.openings, settings, (games + 1) // 2, list(begun.values()))
    say(_greeting(journal, named=args.out is not None))

    def engines() -> list[Identity]:
        return [] if args.allow_changed_engines else journal.engines()

    def fixtures() -> Iterator[Fixture]:
        for index in settings.indices(games):
            if index not in journal.outcomes:
                if (pair := settings.place(index)[1] // 2) not in begun:
                    begun[pair] = source.opening(pair)
                yield Fixture(run, settings, index, begun[pair], engines(), options(index))

    with closing(source), open_pool(args.concurrency, args.scheduler, partial(seats.release, run)) as pool:
        for outcome in pool.run(referee.play, fixtures()):
            identity.check(settings, engines(), outcome.engines)  # a restart, or another worker's copy
            journal.add(outcome)
            yield outcome


def _greeting(journal: Journal, named: bool) -> str:
    """Shells differ in their quotes, so the only folder that it shows is our own, which needs none."""
    if journal.outcomes:
        doubt = "" if journal.engines() else " They do not record their engines, so a change would go unseen."
        return f"Resuming after {len(journal.outcomes)} games.{doubt}"
    if named:
        return "If stopped, repeat the command to resume."
    return f"If stopped, resume with --out {journal.path.parent.as_posix()}"


def _openings(
    path: Path | None, settings: Settings, pairs: int, used: list[Record]
) -> openings.Book | openings.Generator:
    if path is None:
        return openings.Generator(settings, used)
    book = openings.Book(settings, path, pairs)
    if len(book.openings) < pairs:
        say(f"{path} has {len(book.openings)} openings for {pairs} pairs, so they will repeat.")
    return book
