"""The file of evaluation weights."""

from functools import cache
from pathlib import Path

from engines.core.errors import RecordError
from engines.core.files import replace_file

SHIPPED = Path(__file__).with_name("weights.bin")
HEADER = b"PLYWCHKW\x01\x00"  # the format's name and version; little-endian 16-bit weights follow


def read_weights(path: Path) -> bytes:
    data = path.read_bytes()
    if not data.startswith(HEADER):
        raise RecordError(f"{path} is not a file of checkers weights in this engine's format")
    return data.removeprefix(HEADER)


def write_weights(path: Path, weights: bytes) -> None:
    replace_file(path, HEADER + weights)


@cache
def shipped_weights() -> bytes:
    return read_weights(SHIPPED)
