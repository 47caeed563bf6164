"""Training data on disk. A shard is a NumPy archive of its settings, its games and its network samples.

A sample is 16-bit numbers: the mover's score, the part of it that the engine adds itself, the output bucket,
the mover's and the other perspective, a count, and so many inputs that differ from the sample before.
Samples come in runs, of which each starts from no inputs.
"""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from plyworks.engines.core.errors import InputError, RecordError

VERSION = 2
FIELDS = 6  # of a sample, before its inputs
PADDED_ROWS = {"chess": 38, "checkers": 30, "gess": 226}  # in version 1, every sample is a run, of this size
PADDED_TAG = b"PLYWSAMPLES 1\n\0\0"

Array = NDArray[Any]
Settings = dict[str, Any]  # all that decides a shard, but for its number


class Played(NamedTuple):
    start: str | None  # the position, if not the usual one
    moves: list[str]
    scores: list[int | None]  # each mover's label; None where there was no search


class Shard(NamedTuple):
    words: Array
    starts: Array  # of each run among the words, and their end
    samples: int
    game_count: int = 0
    games: Sequence[Played] = ()  # a teacher's are not kept


def pack(shard: Shard, settings: Settings) -> bytes:
    file = io.BytesIO()
    arrays: dict[str, Any] = shard._asdict() | {"games": json.dumps(shard.games).encode()}
    np.savez(file, version=VERSION, settings=json.dumps(settings), **arrays)
    return file.getvalue()


def fields(path: Path, *names: str) -> list[Any]:
    try:
        with np.load(path) as saved:
            if saved["version"] != VERSION:
                raise ValueError
            return [saved[name] for name in names]
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile):
        raise RecordError(f"{path} is not a whole shard of version {VERSION}") from None


def settings_of(path: Path) -> Settings:
    return dict(json.loads(fields(path, "settings")[0].item()))


def read(path: Path, game: str) -> Shard:
    if path.suffix == ".bin":
        return read_padded(path, PADDED_ROWS[game])
    words, starts, samples, game_count, games = fields(path, *Shard._fields)
    return Shard(
        words, starts, int(samples), int(game_count), [Played(*each) for each in json.loads(games.item())]
    )


def read_padded(path: Path, size: int) -> Shard:
    data = path.read_bytes()
    if not data.startswith(PADDED_TAG) or (len(data) - len(PADDED_TAG)) % (2 * size):
        raise RecordError(f"{path} is not a whole shard of version 1 for this game")
    rows = np.frombuffer(data, "<i2", offset=len(PADDED_TAG)).reshape(-1, size)
    lengths = FIELDS + rows[:, FIELDS - 1]
    return Shard(rows[np.arange(size) < lengths[:, None]], np.r_[0, lengths.cumsum()], len(rows))


def listed(folder: Path, wanted: Settings) -> list[Path]:
    """A folder's shards. They must agree with `wanted` and with each other. Version 1 records nothing."""
    paths = sorted([*folder.glob("samples-*.npz"), *folder.glob("samples-*.bin")])
    for path in paths:
        unknown = {"game": wanted["game"], "stage": "unknown"}
        stored = unknown if path.suffix == ".bin" else settings_of(path)
        for key, value in wanted.items():
            if stored.get(key) != value:
                raise InputError(
                    f"{path} was made with {key} {stored.get(key)}, not {value}: use another folder"
                )
        wanted = stored
    return paths
