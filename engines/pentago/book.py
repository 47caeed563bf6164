"""White's winning move in each position of a proof. docs/pentago.md gives the format."""

import struct
import zlib
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plyworks.engines.core.errors import RecordError
from plyworks.engines.pentago.symmetry import canonical, move_before

SHIPPED = Path(__file__).with_name("book.bin")
MAGIC = b"PLYWPBK\n"
VERSION = 1
HEADER = struct.Struct("<8sIII")  # the magic, the version, the solver's nodes for a leaf, and the entries
CHECKSUM = struct.Struct("<I")  # the CRC-32 of all before it
KEY_BYTES = 9
RECORD = struct.Struct(f"{KEY_BYTES}sB?")
MOVES = range(1, 217)
MAX_BYTES = 1 << 28
LEAF_NODES = 1_000_000  # the shipped book goes on until the solver finds the win within this many


class Entry(NamedTuple):
    move: int
    is_leaf: bool  # the solver takes over after this move; otherwise every reply has an entry


def encode_book(entries: Mapping[int, Entry], leaf_nodes: int) -> bytes:
    """The entries are by canonical key, with their moves for the key's image."""
    records = (RECORD.pack(key.to_bytes(KEY_BYTES), *entries[key]) for key in sorted(entries))
    data = HEADER.pack(MAGIC, VERSION, leaf_nodes, len(entries)) + b"".join(records)
    return data + CHECKSUM.pack(zlib.crc32(data))


class Book:
    def __init__(self, path: Path = SHIPPED) -> None:
        try:
            with path.open("rb") as file:
                data = file.read(min(path.stat().st_size, MAX_BYTES))
        except OSError as error:
            raise RecordError(f"cannot read {path}: {error.strerror}") from None
        if len(data) < HEADER.size or not data.startswith(MAGIC):
            raise RecordError(f"{path} is not a Pentago Swap book")
        _, version, self.leaf_nodes, count = HEADER.unpack_from(data)
        if version != VERSION:
            raise RecordError(f"{path} is a book of version {version}, and this program reads {VERSION}")
        end = HEADER.size + count * RECORD.size
        if data[end:] != CHECKSUM.pack(zlib.crc32(data[:end])):
            raise RecordError(f"{path} is damaged: its checksum is wrong")
        self._data = data
        self._offsets = range(HEADER.size, end, RECORD.size)

    def __len__(self) -> int:
        return len(self._offsets)

    def find(self, white: int, black: int) -> Entry | None:
        """For White to move, with the move turned to fit this board."""
        key, symmetry = canonical(white, black)
        wanted = key.to_bytes(KEY_BYTES)
        index = bisect_left(self._offsets, wanted, key=lambda at: self._data[at : at + KEY_BYTES])
        if index == len(self):
            return None
        found, move, is_leaf = RECORD.unpack_from(self._data, self._offsets[index])
        return Entry(move_before(move, symmetry), is_leaf) if found == wanted and move in MOVES else None


@cache
def shipped_book() -> Book:
    return Book()
