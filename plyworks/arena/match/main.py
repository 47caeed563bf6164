"""`plyworks match`: hands out the games that are missing, and keeps each result as it comes."""

import json
import secrets
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from plyworks.adapters.records import Record
from plyworks.arena.match import arguments, identity, referee, seats
from plyworks.arena.match.configure import match_settings, match_test
from plyworks.arena.match.display import Display, describe
from plyworks.arena.match.identity import Identity
from plyworks.arena.match.journal import Journal
from plyworks.arena.match.openings import Book, Generator
from plyworks.arena.match.referee import Fixture
from plyworks.arena.match.settings import Settings
from plyworks.arena.match.tally import Tally
from plyworks.arena.pool import open_pool

INTERRUPTED = 130


def main(argv: Sequence[str]) -> int:
    args = arguments.parser().parse_args(argv)
    settings, sprt = match_settings(args), match_test(args)
    games = args.games or (arguments.SPRT_GAME_COUNT if sprt else arguments.GAME_COUNT)
    folder = args.out or Path("matches", f"{args.game}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")
    with Journal(folder, args.game) as journal:
        seed = journal.stored.get("seed", secrets.randbelow(10**9)) if args.seed is None else args.seed
        settings = replace(settings, seed=seed)
        if kept := journal.begin(settings):
            _say(f"{journal.games_path} held text that the journal lacks. It is kept as {kept}.")
        tally = Tally(settings, sprt)
        for outcome in journal.outcomes.values():
            tally.add(outcome)
        status = 0
        handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if not tally.verdict() and any(index not in tally.points for index in range(games)):
                _play(args, journal, tally, games)
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            signal.signal(signal.SIGTERM, handler)
    if args.json:
        print(json.dumps(tally.summary() | {"finished": not status, "folder": str(folder)}))
    elif tally.points:
        text, encoding = f"{describe(tally)}\nRecords {journal.games_path}", sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
    return status


def _play(args: Namespace, journal: Journal, tally: Tally, games: int) -> None:
    settings, run = tally.settings, secrets.token_hex(8)
    start = Record(settings.game, options=settings.rules)
    begun = {
        index // 2: replace(start, position=outcome.position, moves=outcome.opening)
        for index, outcome in journal.outcomes.items()
    }
    source = _openings(args.openings, settings, (games + 1) // 2, list(begun.values()))
    _say(_greeting(journal, named=args.out is not None))

    def engines() -> list[Identity]:
        return [] if args.allow_changed_engines else journal.engines()

    def fixtures() -> Iterator[Fixture]:
        for index in range(games):
            if index not in journal.outcomes:
                if index // 2 not in begun:
                    begun[index // 2] = source.opening(index // 2)
                yield Fixture(run, settings, index, begun[index // 2], engines())

    workers = open_pool(args.concurrency, args.scheduler, partial(seats.release, run))
    with closing(source), workers as pool, Display(tally, games) as display:
        for outcome in pool.run(referee.play, fixtures()):
            identity.check(settings, engines(), outcome.engines)  # a restart, or another worker's copy
            journal.add(outcome)
            tally.add(outcome)
            display.show(outcome)
            if tally.verdict():
                break


def _greeting(journal: Journal, named: bool) -> str:
    """Shells differ in their quotes, so the only folder that it shows is our own, which needs none."""
    if journal.outcomes:
        doubt = "" if journal.engines() else " They do not record their engines, so a change would go unseen."
        return f"Resuming after {len(journal.outcomes)} games.{doubt}"
    if named:
        return "If stopped, repeat the command to resume."
    return f"If stopped, resume with --out {journal.path.parent.as_posix()}"


def _openings(path: Path | None, settings: Settings, pairs: int, used: list[Record]) -> Book | Generator:
    if path is None:
        return Generator(settings, used)
    book = Book(settings, path, pairs)
    if len(book.openings) < pairs:
        _say(f"{path} has {len(book.openings)} openings for {pairs} pairs, so they will repeat.")
    return book


def _say(text: str) -> None:
    print(text, file=sys.stderr)
