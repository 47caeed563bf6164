"""Labelled positions on disk.

A file is a tag with the format's version, then rows of little-endian 16-bit numbers: the score for the side
to move, the bucket, the two views, the count of active inputs, and those inputs, padded with zeros.
"""

import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.core.errors import RecordError
from scripts.training.recipe import Inputs, Recipe

TAG = b"PLYWSAMPLES 1\n\0\0"
FIELDS = 5  # before the inputs

Samples = NDArray[np.int16]


class SampleWriter:
    def __init__(self, most_active: int) -> None:
        self._formats = [
            struct.Struct(f"<{FIELDS + n}h{2 * (most_active - n)}x") for n in range(most_active + 1)
        ]
        self._rows = [TAG]

    def add(self, inputs: Inputs, score: int) -> None:
        bucket, own_view, other_view, active = inputs
        self._rows.append(
            self._formats[len(active)].pack(score, bucket, own_view, other_view, len(active), *active)
        )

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
    if (highest[1:] >= limits).any():
        raise RecordError(f"{path} is damaged, or of another game")
    return rows
