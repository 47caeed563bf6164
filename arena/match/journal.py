"""A match's folder. The journal is the truth; the file of games is rebuilt from it when they differ."""

import json
import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from io import FileIO
from pathlib import Path
from typing import Any, Self

from adapters import records
from adapters.records.files import replace_text
from arena.ledger import Ledger, append
from arena.match.referee import TERMINATIONS, Outcome
from arena.match.settings import Settings
from engines.core.errors import InputError, RecordError

FORMAT = {"format": "plyworks-match", "version": 1}
JOURNAL = "match.jsonl"


class Journal:
    """One line of JSON for the settings, then one for each finished game."""

    def __init__(self, folder: Path, game: str) -> None:
        self.path = folder / JOURNAL
        self.games_path = folder / f"games{records.suffix(game)}"
        if self.games_path.exists() and not self.path.exists():
            raise InputError(f"{self.games_path} belongs to no match: choose another --out")
        self.made_folder = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        self.file = Ledger(self.path, "match")
        self.syncer = ThreadPoolExecutor(1)
        self.syncs: deque[Future[None]] = deque()
        self.stored: dict[str, Any] = {}  # the settings of the match that is being resumed
        self.outcomes: dict[int, Outcome] = {}
        try:
            self._load()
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
            self.games_path.unlink(missing_ok=True)
            if self.made_folder:
                with suppress(OSError):
                    self.path.parent.rmdir()

    def begin(self, settings: Settings) -> None:
        """Starts a new match, or checks that this is the stored one."""
        wanted = json.loads(json.dumps(asdict(settings)))
        if not self.outcomes:
            self.file.truncate(0)
            append(self.file, json.dumps(FORMAT | {"settings": wanted}) + "\n")
        elif changed := _difference(self.stored, wanted, "settings"):
            raise InputError(f"{self.path.parent} holds another match ({changed}): choose another --out")
        text = "".join(outcome.record for outcome in self.outcomes.values())
        if text and (not self.games_path.exists() or self.games_path.read_bytes() != text.encode()):
            replace_text(self.games_path, text)

    def add(self, outcome: Outcome) -> None:
        append(self.file, json.dumps(asdict(outcome)) + "\n")
        self.outcomes[outcome.index] = outcome
        self._sync()
        with FileIO(self.games_path, "a") as games:
            append(games, outcome.record)

    def _sync(self) -> None:
        """In the background, since a sync can outlast a game. One that has yet to start covers this write."""
        while self.syncs and self.syncs[0].done():
            self.syncs.popleft().result()
        if all(sync.running() or sync.done() for sync in self.syncs):
            self.syncs.append(self.syncer.submit(os.fsync, self.file.fileno()))

    def _load(self) -> None:
        *lines, torn = self.file.contents().split(b"\n")
        for number, line in enumerate(lines, 1):
            try:
                self._read(number, json.loads(line))
            except RecordError:
                raise
            except (ValueError, TypeError, KeyError, RecursionError):
                raise RecordError(f"{self.path}: line {number} is damaged") from None
        opening = json.dumps(FORMAT).encode()[:-1]
        if not lines and not opening.startswith(torn[: len(opening)]):
            raise RecordError(f"{self.path} is not a match's journal")
        self.file.mend()  # a game that was cut short is played again

    def _read(self, number: int, entry: Any) -> None:
        if number == 1:
            if {key: entry[key] for key in FORMAT} != FORMAT:
                raise RecordError(f"{self.path} is not a journal of version {FORMAT['version']}")
            self.stored = dict(entry["settings"], seed=int(entry["settings"]["seed"]))
            return
        outcome = Outcome(**entry)
        kinds = {
            int: (outcome.index, outcome.plies),
            str: (outcome.record, outcome.position or "", *outcome.opening),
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
    if name == "entrants" and isinstance(stored, list) and len(stored) == 2:
        return _difference(stored[0], wanted[0], "A") or _difference(stored[1], wanted[1], "B")
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for key in stored | wanted:
            if found := _difference(stored.get(key), wanted.get(key), key):
                return found if name == "settings" else f"{name} {found}"
    return f"{name} was {json.dumps(stored)}, not {json.dumps(wanted)}"
