"""Maps a Syzygy file into memory, and checks that all that its header describes lies inside it."""

import mmap
from itertools import groupby
from pathlib import Path

from cython import address, cast, cclass, cfunc, declare, exceptval, final, sizeof, void
from cython.cimports.cpython.buffer import Py_buffer, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.plyworks.engines.chess.syzygy.indexing import choose, leading_placements
from cython.cimports.plyworks.engines.chess.syzygy.types import (
    CONSTANT,
    LEAF,
    MAPPED,
    MAX_CODE_LENGTH,
    MAX_RUN,
    WIDE_MAPS,
    SubtablePtr,
    Table,
    TablePtr,
    left_half,
    read_u16,
    read_u32,
    right_half,
)
from cython.cimports.plyworks.engines.chess.types import KING, PAWN
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U16Ptr, bit, i32, u16, u32, u64
from cython.cimports.plyworks.engines.core.memory import Memory

from plyworks.engines.chess.diagram import PIECES
from plyworks.engines.core.errors import RecordError

MAGIC = {".rtbw": b"\x71\xe8\x23\x5d", ".rtbz": b"\xd7\x66\x0c\xa5"}
CHECKSUM = 16  # bytes at the end
MAX_SIZE_BITS = 31  # of a block or a span


def require(condition: object, fault: str) -> None:
    if not condition:
        raise RecordError(fault)


@cfunc
def find_groups(table: TablePtr, pieces: list[int]) -> list[int]:
    """The groups' sizes. The leading group is one side's pawns, three unique pieces, or else the kings."""
    sizes = [len(list(run)) for _, run in groupby(pieces)]
    kinds = [piece >> 1 for piece in pieces]
    require(len(sizes) == len(set(pieces)), "like pieces are listed apart")
    if table.has_pawns:
        require(PAWN not in kinds[kinds.count(PAWN) :], "its pawns are not listed first")
        return sizes
    leaders = 3 if sizes.count(1) > 2 else 2
    require(sizes[:leaders] == [1] * leaders and (leaders == 3 or kinds[0] == KING), "the wrong pieces lead")
    return [leaders, *sizes[leaders:]]


@cfunc
def set_factors(
    table: TablePtr, subtable: SubtablePtr, file: i32, pieces: list[int], places: list[int]
) -> void:
    """`places` are those of the first one or two groups among the digits. The rest fill the gaps."""
    sizes = find_groups(table, pieces)
    require(len(set(places)) == len(places) and max(places) < len(sizes), "its groups are out of order")
    places = places + [place for place in range(len(sizes)) if place not in places]
    subtable.leaders = sizes[0]
    subtable.size = 1
    for i, piece in enumerate(pieces):
        subtable.pieces[i] = piece
    for place in range(len(sizes)):
        group = places.index(place)
        first: i32 = sum(sizes[:group])
        subtable.factors[first] = subtable.size
        if group:
            subtable.size *= choose((48 if pieces[first] >> 1 == PAWN else 64) - first, sizes[group])
        else:
            subtable.size *= leading_placements(table, sizes[0], file)


@cfunc
def measure_run(table: SubtablePtr, symbol: u32, depth: i32) -> i32:
    """Fills `runs` for a symbol and its halves."""
    if symbol >= table.symbol_count or depth > MAX_RUN:
        raise RecordError("a symbol is undefined")
    if not table.runs[symbol]:
        run: i32 = 1
        if right_half(table, symbol) != LEAF:
            run = measure_run(table, left_half(table, symbol), depth + 1)
            run += measure_run(table, right_half(table, symbol), depth + 1)
        if run > MAX_RUN:
            raise RecordError("a symbol is too long")
        table.runs[symbol] = run
    return table.runs[symbol]


@final
@cclass
class TableFile(Memory):
    def __init__(self, path: Path) -> None:
        """Raises RecordError if the file is damaged, and OSError if it cannot be read."""
        with path.open("rb") as file:
            require(file.read(4) == MAGIC[path.suffix], "it is not a Syzygy table")
            self.mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        require(len(self.mapping) % 64 == CHECKSUM, "it has the wrong size")
        if hasattr(mmap, "MADV_RANDOM"):
            self.mapping.madvise(mmap.MADV_RANDOM)
        view = declare(Py_buffer)
        PyObject_GetBuffer(self.mapping, address(view), 0)
        self.start = cast(U8Ptr, view.buf)
        PyBuffer_Release(address(view))
        self.size = len(self.mapping) - CHECKSUM
        self.offset = 4
        self.table: TablePtr = cast(TablePtr, self.reserve(sizeof(Table)))
        self.is_dtz = path.suffix == ".rtbz"
        self._read_header(*path.stem.split("v"))

    def _read_header(self, white: str, black: str) -> None:
        """Each section has a part for every subtable in turn."""
        self.table.piece_count = len(white + black)
        self.table.has_pawns = "P" in white + black
        self.table.is_symmetric = white == black
        require(self.take(1)[0] & 3 == (white != black) + 2 * self.table.has_pawns, "it is another table")
        files: i32 = 4 if self.table.has_pawns else 1
        sides: i32 = 1 if self.is_dtz or self.table.is_symmetric else 2
        i: i32
        for i in range(files):
            self._read_layout(i, sides, sorted([PIECES.index(letter) for letter in white + black.lower()]))
        self.align(2)
        for i in range(files * sides):
            self.read_coding(self.subtable(i, sides))
        for i in range(files if self.is_dtz else 0):
            self.read_maps(self.subtable(i, sides))
        self.align(2)
        table: SubtablePtr
        for i in range(files * sides):
            table = self.subtable(i, sides)
            spans: u64 = 0 if table.flags & CONSTANT else ((table.size - 1) >> table.span_bits) + 1
            table.sparse_index = self.take(6 * spans)
        for i in range(files * sides):
            table = self.subtable(i, sides)
            table.block_lengths = self.take(2 * table.length_count)
        for i in range(files * sides):
            table = self.subtable(i, sides)
            self.align(64)
            table.blocks = self.take(table.block_count << table.block_bits)

    @cfunc
    def take(self, count: u64) -> U8Ptr:
        require(count <= self.size - self.offset, "it is cut short")
        self.offset += count
        return self.start + (self.offset - count)

    @cfunc
    def align(self, multiple: u64) -> void:
        self.take((multiple - self.offset % multiple) % multiple)

    @cfunc
    @exceptval(check=False)
    def subtable(self, number: i32, sides: i32) -> SubtablePtr:
        return cast(SubtablePtr, address(self.table.subtables[number // sides][number % sides]))

    def _read_layout(self, file: i32, sides: i32, pieces: list[int]) -> None:
        """The order of groups and pieces, with a nibble for each side to move."""
        placed: i32 = 2 if 2 * PAWN in pieces and 2 * PAWN + 1 in pieces else 1
        data: U8Ptr = self.take(placed + len(pieces))
        side: i32
        for side in range(sides):
            nibbles = [data[i] >> 4 * side & 15 for i in range(placed + len(pieces))]
            listed = [2 * ((code & 7) - 1) + (code >> 3) for code in nibbles[placed:]]
            require(sorted(listed) == pieces, "it holds other pieces than its name says")
            table: SubtablePtr = self.subtable(file * sides + side, sides)
            set_factors(self.table, table, file, listed, nibbles[:placed])
            is_led_alike = table.pieces[0] == self.subtable(0, sides).pieces[0]
            require(is_led_alike or not self.table.has_pawns, "the wrong pawns lead")

    @cfunc
    def read_coding(self, table: SubtablePtr) -> void:
        table.flags = self.take(1)[0]
        if table.flags & CONSTANT:
            value: i32 = self.take(1)[0]
            table.constant = 0 if self.is_dtz else value
            return
        data: U8Ptr = self.take(9)
        table.block_bits, table.span_bits = data[0], data[1]
        table.block_count = read_u32(data + 3)
        table.length_count = table.block_count + data[2]
        longest: i32 = data[7]
        table.shortest_code = data[8]
        require(max(table.block_bits, table.span_bits) <= MAX_SIZE_BITS, "its blocks are too large")
        require(0 < table.shortest_code <= longest <= MAX_CODE_LENGTH, "its code lengths are impossible")
        data = self.take(2 * (longest - table.shortest_code + 1))
        code: u64 = 0
        length: i32
        for length in range(longest, table.shortest_code - 1, -1):  # longer codes have lower numbers
            table.first_symbols[length] = read_u16(data + 2 * (length - table.shortest_code))
            if length < longest:
                code = (code + table.first_symbols[length] - table.first_symbols[length + 1]) // 2
            require(code < bit(length), "its codes are impossible")
            table.first_codes[length] = code << (64 - length)
        table.symbol_count = read_u16(self.take(2))
        table.pairs = self.take(3 * table.symbol_count + table.symbol_count % 2)
        table.runs = cast(U16Ptr, self.reserve(table.symbol_count * sizeof(u16)))
        symbol: u32
        for symbol in range(table.symbol_count):
            measure_run(table, symbol, 0)

    @cfunc
    def read_maps(self, table: SubtablePtr) -> void:
        width: i32 = 2 if table.flags & WIDE_MAPS else 1
        i: i32
        for i in range(4 if table.flags & MAPPED else 0):
            self.align(width)
            table.map_sizes[i] = read_u16(self.take(2)) if width == 2 else self.take(1)[0]
            table.maps[i] = self.take(width * table.map_sizes[i])
