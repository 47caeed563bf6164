"""Labelled positions on disk.

A file is a tag with the format's version, then rows of little-endian 16-bit numbers: the score for the side
to move, the part of it that the engine adds itself, the bucket, the two views, the count of active inputs,
and those inputs, padded with zeros.
"""

import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.game import Game
from plyworks.engines.core.network_file import SCORE_UNIT
from scripts.training.recipe import Recipe

TAG = b"PLYWSAMPLES 1\n\0\0"
FIELDS = 6  # before the inputs

Samples = NDArray[np.int16]
Row = tuple[int, ...]  # a sample before its score


class SampleWriter:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe, most = recipe, recipe.most_active
        self._formats = [struct.Struct(f"<{FIELDS + n}h{2 * (most - n)}x") for n in range(most + 1)]
        self._rows = [TAG]

    def __len__(self) -> int:
        return len(self._rows) - 1

    def row(self, game: Game) -> Row | None:
        """None for a position that is not to be learnt from."""
        recipe = self._recipe
        if not recipe.is_calm(game) or not (inputs := recipe.encode(game)):
            return None
        *fields, active = inputs
        base = round(recipe.base(game) * SCORE_UNIT / recipe.scale)
        return (base, *fields, len(active), *active) if len(active) <= recipe.most_active else None

    def add(self, row: Row, score: int) -> None:
        self._rows.append(self._formats[len(row) + 1 - FIELDS].pack(score, *row))

    def data(self) -> bytes:
        return b"".join(self._rows)


def load_samples(paths: Sequence[Path], recipe: Recipe) -> Samples:
    row = FIELDS + recipe.most_active
    samples = np.empty((sum(path.stat().st_size // (2 * row) for path in paths), row), np.int16)
    count = 0
    for path in paths:
        rows = _read(path, recipe)
        samples[count : count + len(rows)] = rows
        count += len(rows)
    return samples[:count]


def _read(path: Path, recipe: Recipe) -> Samples:
    """The training kernel checks no bounds, so every index is checked here."""
    data, row = path.read_bytes(), FIELDS + recipe.most_active
    if not data.startswith(TAG) or (len(data) - len(TAG)) % (2 * row):
        raise RecordError(f"{path} is not a whole sample file of this version")
    rows = np.frombuffer(data, "<i2", offset=len(TAG)).reshape(-1, row)
    highest = rows.view(np.uint16).max(axis=0, initial=0)
    view_limit = recipe.inputs & -recipe.inputs  # XOR with anything lower stays among the inputs
    limits = [recipe.buckets, view_limit, view_limit, recipe.most_active + 1] + [
        recipe.inputs
    ] * recipe.most_active
    if (highest[2:] >= limits).any():
        raise RecordError(f"{path} is damaged, or of another game")
    return rows
