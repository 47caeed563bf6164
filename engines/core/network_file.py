"""The file format of evaluation networks.

A header (the tag, then as little-endian 32-bit numbers the version, inputs, width, buckets and the CRC-32 of
the rest) is followed by little-endian 16-bit weights: input rows, hidden biases, output rows, output biases.
"""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from plyworks.engines.core.errors import RecordError

TAG = b"PLYWNET\n"
VERSION = 1
HEADER = struct.Struct("<8s5I")
WIDTHS = range(32, 2049, 32)
HIDDEN_UNIT = 255  # a hidden value of 1.0
OUTPUT_UNIT = 64  # an output weight of 1.0; output biases are plain scores
SCORE_UNIT = 200  # the score of an output of 1.0

# For training: the output bucket, the mover's and the other perspective, and the active inputs.
Encoding = tuple[int, int, int, list[int]]


class Shape(NamedTuple):
    inputs: int
    width: int  # hidden values for each side's perspective
    buckets: int  # output rows, of which a position uses one

    def offsets(self) -> tuple[int, int, int]:
        """Where the hidden biases, the output rows and the output biases start among the weights."""
        output_rows = (self.inputs + 1) * self.width
        return output_rows - self.width, output_rows, output_rows + self.buckets * 2 * self.width

    def weight_count(self) -> int:
        return self.offsets()[-1] + self.buckets


def pack(shape: Shape, weights: bytes) -> bytes:
    return HEADER.pack(TAG, VERSION, *shape, zlib.crc32(weights)) + weights


def read(path: Path, inputs: int) -> tuple[Shape, bytes]:
    """The network in a file, if it is whole and has this many inputs."""
    with path.open("rb") as file:
        header = file.read(HEADER.size)
        if len(header) < HEADER.size or not header.startswith(TAG):
            raise RecordError("it is not a Plyworks network")
        _, version, *sizes, checksum = HEADER.unpack(header)
        if version != VERSION:
            raise RecordError(f"it has format version {version}, and this release reads {VERSION}")
        shape = Shape(*sizes)
        if shape.inputs != inputs or shape.width not in WIDTHS or not 0 < shape.buckets <= 64:
            raise RecordError(f"its shape {tuple(shape)} does not fit this game")
        weights = file.read(2 * shape.weight_count() + 1)
    if len(weights) != 2 * shape.weight_count() or zlib.crc32(weights) != checksum:
        raise RecordError("it is damaged")
    return shape, weights
