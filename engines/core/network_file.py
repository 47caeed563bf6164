"""The file format of evaluation networks, which docs/training.md describes."""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from plyworks.engines.core.errors import RecordError

TAG = b"PLYWNET\n"
VERSION = 2
HEADER = struct.Struct("<8s5I")  # the tag, version, inputs, width, buckets, and the CRC-32 of the rest
LAYOUT = struct.Struct("<2I64s")  # the other fields of a Shape; version 1 goes straight on to the weights
VERSION_1_SCALES = {128: 50, 768: 200, 1856: 400}  # by the number of inputs
WIDTHS = range(32, 2049, 32)
OUTPUTS = 1, 4, 8, 16
HIDDEN_UNIT = 255  # a hidden value of 1.0
OUTPUT_UNIT = 64  # an output weight of 1.0
SCORE_UNIT = 200  # an output bias of 1.0, and a label of 1.0

# For training: the output bucket, the mover's and the other perspective, and the active inputs.
Encoding = tuple[int, int, int, list[int]]


class Shape(NamedTuple):
    inputs: int
    width: int  # hidden values for each side's perspective
    buckets: int  # of output rows; a position uses one
    scale: int = SCORE_UNIT  # the engine's score for an output of 1.0
    outputs: int = 1  # rows in a bucket; all but the first are the second layer
    king_buckets: bytes = bytes(64)  # by the square of the viewer's king: which set of input rows it uses

    def input_sets(self) -> int:
        return max(self.king_buckets) + 1

    def offsets(self) -> tuple[int, int, int]:
        """Where the hidden biases, the output rows and the output biases start among the weights."""
        biases = self.input_sets() * self.inputs * self.width
        return biases, biases + self.width, biases + (1 + 2 * self.buckets * self.outputs) * self.width

    def weight_count(self) -> int:
        return self.offsets()[-1] + self.buckets * self.outputs

    def is_sound(self) -> bool:
        sizes = self.width in WIDTHS and self.outputs in OUTPUTS and self.input_sets() <= 32
        return sizes and 0 < self.buckets <= 64 and 0 < self.scale <= 1000


def pack(shape: Shape, weights: bytes) -> bytes:
    rest = LAYOUT.pack(*shape[3:]) + weights
    return HEADER.pack(TAG, VERSION, *shape[:3], zlib.crc32(rest)) + rest


def read(path: Path, inputs: int) -> tuple[Shape, bytes]:
    """The network in a file, if it is whole and has this many inputs."""
    with path.open("rb") as file:
        header = file.read(HEADER.size)
        if len(header) < HEADER.size or not header.startswith(TAG):
            raise RecordError("it is not a Plyworks network")
        _, version, *sizes, checksum = HEADER.unpack(header)
        if version not in (1, VERSION):
            raise RecordError(f"it has format version {version}, and this release reads up to {VERSION}")
        layout = file.read(LAYOUT.size).ljust(LAYOUT.size) if version > 1 else b""
        shape = Shape(*sizes, *(LAYOUT.unpack(layout) if layout else [VERSION_1_SCALES.get(inputs, 0)]))
        if shape.inputs != inputs or not shape.is_sound():
            raise RecordError(f"its shape {shape[:5]} does not fit this game")
        weights = file.read(2 * shape.weight_count() + 1)
    if len(weights) != 2 * shape.weight_count() or zlib.crc32(weights, zlib.crc32(layout)) != checksum:
        raise RecordError("it is damaged")
    return shape, weights
