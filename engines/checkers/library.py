"""Endgame tables on disk: for each slice, one file of plies to the end and one of DTZ."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from plyworks.engines.checkers.slices import MOST_PIECES, Material, materials
from plyworks.engines.checkers.tables import EndgameTables, wins_in
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.files import replace_file

SHIPPED = Path(__file__).with_name("endgames")
SHIPPED_SLICES = materials(4)
MAGIC = b"PLYWCHKR"
DTZ_MAGIC = b"PLYWCHKZ"
VERSION = 1
HEADER = struct.Struct("<8sH4BI")  # magic, version, material, CRC-32 of the zlib stream that follows


def path_of(folder: Path, material: Material) -> Path:
    return folder / f"{material.name}.bin"


def dtz_path_of(folder: Path, material: Material) -> Path:
    return folder / f"{material.name}.dtz.bin"


def write_slice(folder: Path, material: Material, entries: bytes) -> None:
    _write(path_of(folder, material), MAGIC, material, zlib.compress(entries))


def write_dtz(folder: Path, material: Material, distances: bytes) -> None:
    _write(dtz_path_of(folder, material), DTZ_MAGIC, material, zlib.compress(distances, 9))


def read_slice(folder: Path, material: Material) -> bytes:
    return _read(path_of(folder, material), MAGIC, material, material.size)


def read_dtz(folder: Path, material: Material, entries: bytes) -> bytes:
    """The DTZ that goes with a slice's entries."""
    return _read(dtz_path_of(folder, material), DTZ_MAGIC, material, wins_in(entries))


def _write(path: Path, magic: bytes, material: Material, body: bytes) -> None:
    replace_file(path, HEADER.pack(magic, VERSION, *material, zlib.crc32(body)) + body)


def _read(path: Path, magic: bytes, material: Material, size: int) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from error
    if len(data) < HEADER.size or not data.startswith(magic):
        raise RecordError(f"{path} is not a checkers endgame table")
    _, version, *counts, checksum = HEADER.unpack_from(data)
    if version != VERSION:
        raise RecordError(f"{path} has format version {version}, and this engine reads version {VERSION}")
    if tuple(counts) != material:
        raise RecordError(f"{path} holds the table of other pieces than its name says")
    body = memoryview(data)[HEADER.size :]
    if zlib.crc32(body) != checksum:
        raise RecordError(f"{path} is damaged: its checksum is wrong")
    try:
        entries = zlib.decompressobj().decompress(body, size + 1)
    except zlib.error as error:
        raise RecordError(f"{path} is damaged: {error}") from error
    if len(entries) != size:
        raise RecordError(f"{path} is damaged: its size is wrong")
    return entries


def add_shipped(tables: EndgameTables, hurried: Callable[[], bool] = lambda: False) -> None:
    """Adds the shipped tables that are missing, smallest first and DTZ last, until it is hurried."""
    for material in SHIPPED_SLICES:
        if material not in tables.slices:
            if hurried():
                return
            tables.add(material, read_slice(SHIPPED, material))
    for material in SHIPPED_SLICES:
        if material not in tables.dtz:
            if hurried():
                return
            tables.add_dtz(material, read_dtz(SHIPPED, material, tables.slices[material]))


def load_folder(folder: Path) -> EndgameTables:
    """The shipped tables, and every one in the folder, with its DTZ if that is there."""
    present = [material for material in materials(MOST_PIECES) if path_of(folder, material).is_file()]
    if not present:
        raise RecordError(f"{folder} holds no checkers endgame tables")
    tables = EndgameTables()
    for material in present:
        tables.add(material, read_slice(folder, material))
        if dtz_path_of(folder, material).is_file():
            tables.add_dtz(material, read_dtz(folder, material, tables.slices[material]))
    add_shipped(tables)
    return tables
