"""A match's folder. The journal is the truth; the file of games is rebuilt from it, losing nothing."""

import json
import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any, Self

from plyworks.adapters import records
from plyworks.arena.ledger import Ledger, append, encode
from plyworks.arena.match.identity import Identity
from plyworks.arena.match.referee import TERMINATIONS, Outcome
from plyworks.arena.match.settings import LETTERS, Settings
from plyworks.engines.core.errors import InputError, RecordError
from plyworks.engines.core.files import replace_file

FORMAT = {"format": "plyworks-match", "version": 1}
JOURNAL = "match.jsonl"


class Journal:
    """One line of JSON for the settings, then one for each finished game."""

    def __init__(self, folder: Path, game: str) -> None:
        self.path = folder / JOURNAL
        self.games_path = folder / f"games{records.suffix(game)}"
        if not self.path.exists():
            self._refuse_stray_games()
        self.made_folder = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        self.file = Ledger(self.path, "match")
        self.syncer = ThreadPoolExecutor(1)
        self.syncs: deque[Future[None]] = deque()
        self.stored: dict[str, Any] = {}  # the settings of the match that is being resumed
        self.outcomes: dict[int, Outcome] = {}
        self.unended = False  # whether the last line is whole but for its line break
        try:
            self._load()
            if not self.outcomes:
                self._refuse_stray_games()
        except BaseException:
            self.file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.syncer.shutdown()
        self.file.close()
        if not self.outcomes:  # a match that could not start leaves nothing behind
            self.path.unlink(missing_ok=True)
            if self.made_folder:
                with suppress(OSError):
                    self.path.parent.rmdir()

    def begin(self, settings: Settings) -> Path | None:
        """Starts a new match, or checks that this is the stored one. Returns what `_rebuild` does."""
        wanted = json.loads(json.dumps(asdict(settings)))
        if not self.outcomes:
            self.file.truncate(0)
            append(self.file, json.dumps(FORMAT | {"settings": wanted}) + "\n")
        elif changed := _difference(self.stored, wanted, "settings"):
            raise InputError(f"{self.path.parent} holds another match ({changed}): choose another --out")
        elif self.unended:
            append(self.file, "\n")
        else:
            self.file.mend()  # a game that was cut short is played again
        return self._rebuild()

    def engines(self) -> list[Identity]:
        """The engines at the latest game, if that is known."""
        return next((outcome.engines for outcome in reversed(self.outcomes.values())), [])

    def add(self, outcome: Outcome) -> None:
        self.outcomes[outcome.index] = outcome  # first, so that no interruption takes the match for empty
        append(self.file, json.dumps(asdict(outcome)) + "\n")
        self._sync()
        with FileIO(self.games_path, "a") as games:
            append(games, outcome.record)

    def _games(self) -> bytes:
        return self.games_path.read_bytes() if self.games_path.exists() else b""

    def _refuse_stray_games(self) -> None:
        if self._games():
            raise InputError(
                f"{self.games_path} belongs to no match, as {JOURNAL} holds no games: choose another --out"
            )

    def _rebuild(self) -> Path | None:
        """Makes the file of games match the journal. If it held anything more, returns where that is kept."""
        found, kept = self._games(), None
        wanted = encode("".join(outcome.record for outcome in self.outcomes.values()))
        if not wanted.startswith(found):
            names = (self.games_path.with_stem(f"kept-{number}") for number in count(1))
            kept = next(path for path in names if not path.exists())
            replace_file(kept, found)
        if found != wanted:
            replace_file(self.games_path, wanted)
        return kept

    def _sync(self) -> None:
        """In the background, since a sync can outlast a game. One that has yet to start covers this write."""
        while self.syncs and self.syncs[0].done():
            self.syncs.popleft().result()
        if all(sync.running() or sync.done() for sync in self.syncs):
            self.syncs.append(self.syncer.submit(os.fsync, self.file.fileno()))

    def _load(self) -> None:
        *lines, torn = self.file.contents().split(b"\n")
        with suppress(ValueError, RecursionError):
            json.loads(torn)
            lines.append(torn)
            self.unended = True
        for number, line in enumerate(lines, 1):
            try:
                if number == 1 or line.strip():
                    self._read(number, json.loads(line))
            except RecordError:
                raise
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
                raise RecordError(f"{self.path}: line {number} is damaged") from None
        opening = json.dumps(FORMAT).encode()[:-1]
        if not lines and not opening.startswith(torn[: len(opening)]):
            raise RecordError(f"{self.path} is not a match's journal")

    def _read(self, number: int, entry: Any) -> None:
        if number == 1:
            if {key: entry[key] for key in FORMAT} != FORMAT:
                raise RecordError(f"{self.path} is not a journal of version {FORMAT['version']}")
            self.stored = dict({"gauntlet": False} | entry["settings"], seed=int(entry["settings"]["seed"]))
            return
        outcome = Outcome(**entry)
        digests = [digest for identity in outcome.engines for digest in identity.values()]
        kinds = {
            int: (outcome.index, outcome.plies),
            str: (outcome.record, outcome.position or "", *outcome.opening, *digests),
            list: (outcome.engines,),
        }
        typed = all(isinstance(value, kind) for kind, values in kinds.items() for value in values)
        timed = outcome.seconds >= 0 and outcome.thinking >= 0
        if not (typed and timed and outcome.points in (0, 0.5, 1) and outcome.ending in TERMINATIONS):
            raise ValueError
        self.outcomes.setdefault(outcome.index, outcome)


def _difference(stored: Any, wanted: Any, name: str) -> str:
    """The first setting that differs, in words."""
    if stored == wanted:
        return ""
    if name == "entrants" and isinstance(stored, list):
        if len(stored) != len(wanted):
            return f"it has {len(stored)} engines, not {len(wanted)}"
        return next(filter(None, map(_difference, stored, wanted, LETTERS.upper())), "")
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for key in stored | wanted:
            if found := _difference(stored.get(key), wanted.get(key), key):
                return found if name == "settings" else f"{name} {found}"
    return f"{name} was {json.dumps(stored)}, not {json.dumps(wanted)}"
