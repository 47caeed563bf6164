"""Evaluates Stockfish 17's network files, as a teacher: HalfKAv2_hm -> 2 x width -> 16 -> 32 -> 1."""

from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from cython import cast, cclass, cfunc, declare, exceptval, final, inline, nogil, p_char, void
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.plyworks.engines.chess.game import Chess
from cython.cimports.plyworks.engines.chess.squares import king_square
from cython.cimports.plyworks.engines.chess.types import PositionPtr
from cython.cimports.plyworks.engines.core.bits import (
    I8Ptr,
    I16Ptr,
    IntPtr,
    U8Ptr,
    U64Ptr,
    VoidPtr,
    clamp,
    i8,
    i16,
    i32,
    i64,
    lsb,
    popcount,
    prefetch,
    u64,
)

from plyworks.engines.core.errors import RecordError

VERSION = 0x7AF32F20
INPUTS = declare(i32, 32 * 704)


def read_leb128(file: BytesIO, kind: Any) -> Any:
    """A block of signed numbers, each written seven bits to a byte."""
    if file.read(17) != b"COMPRESSED_LEB128":
        raise ValueError
    data = file.read(int.from_bytes(file.read(4), "little"))
    numbers = np.empty(len(data), np.int32)
    source: U8Ptr = cast(U8Ptr, cast(p_char, data))
    out: IntPtr = cast(IntPtr, cast(u64, numbers.ctypes.data))
    count: i64 = 0
    value: i64 = 0
    shift: i32 = 0
    for i in range(len(data)):
        value |= cast(i64, source[i] & 127) << shift
        shift = min(shift + 7, 35)
        if source[i] < 128:
            out[count] = value - (value >> (shift - 1) << shift)
            count, value, shift = count + 1, 0, 0
    return numbers[:count].astype(kind)


@cfunc
@inline
@nogil
@exceptval(check=False)
def affine(layer: I8Ptr, values: I8Ptr, inputs: i32, outputs: i32, out: IntPtr) -> void:
    """A layer is its 32-bit biases, then a row for each output. Four rows share each load of `values`."""
    row: i32
    i: i64
    for row in range(0, outputs, 4):
        weights: I8Ptr = layer + 4 * outputs + row * inputs
        a: i32 = cast(IntPtr, layer)[row]
        b: i32 = cast(IntPtr, layer)[row + 1]
        c: i32 = cast(IntPtr, layer)[row + 2]
        d: i32 = cast(IntPtr, layer)[row + 3]
        for i in range(inputs):
            a += values[i] * weights[i]
            b += values[i] * (weights + inputs)[i]
            c += values[i] * (weights + 2 * inputs)[i]
            d += values[i] * (weights + 3 * inputs)[i]
        out[row], out[row + 1], out[row + 2], out[row + 3] = a, b, c, d


@final
@cclass
class Teacher:
    """Keeps hidden sums for each side and king square. Memory is the limit, so rows are held in 8 bits."""

    def __init__(self, path: Path) -> None:
        file = BytesIO(path.read_bytes())
        try:
            version, _, length = np.frombuffer(file.read(12), "<u4").tolist()
            file.seek(length + 4, 1)
            biases = read_leb128(file, np.int16)
            rows = read_leb128(file, np.int16).reshape(INPUTS, len(biases))
            psqt = read_leb128(file, np.int32).reshape(INPUTS, 8)
            stacks = np.frombuffer(file.read(), np.int8).reshape(8, 1256 + 16 * len(biases))
            if version != VERSION:
                raise ValueError
        except ValueError:
            raise RecordError(f"{path} is not a network of Stockfish 17") from None
        narrow = rows.astype(np.int8)
        owners, columns = np.divmod(np.flatnonzero(rows != narrow), len(biases))
        self.arrays: list[Any] = []
        self.width = len(biases)
        self.rows: I8Ptr = cast(I8Ptr, self.hold(np.pad(narrow, ((0, 1), (0, 0)))))
        self.excess: I16Ptr = cast(
            I16Ptr, self.hold(np.c_[columns, (rows - narrow)[owners, columns]].astype(np.int16))
        )
        self.excess_starts: IntPtr = cast(
            IntPtr, self.hold(owners.searchsorted(range(INPUTS + 1)).astype(np.int32))
        )
        self.psqt: IntPtr = cast(IntPtr, self.hold(psqt))
        self.stacks: I8Ptr = cast(I8Ptr, self.hold(stacks.copy()))
        self.sums: I16Ptr = cast(I16Ptr, self.hold(np.tile(biases, 129)))
        self.boards: U64Ptr = cast(U64Ptr, self.hold(np.zeros((128, 12), np.uint64)))
        self.values: I8Ptr = cast(I8Ptr, self.hold(np.zeros(max(self.width, 32), np.int8)))
        self.numbers: IntPtr = cast(IntPtr, self.hold(np.zeros(256, np.int32)))

    @cfunc
    def hold(self, array: Any) -> VoidPtr:
        self.arrays.append(array)
        return cast(VoidPtr, cast(u64, array.ctypes.data))

    def static_score(self, game: Chess) -> int:
        return self.evaluate(game.p)

    @cfunc
    @nogil
    @exceptval(check=False)
    def change(self, sums: I16Ptr, on: IntPtr, adds: i32, off: IntPtr, removes: i32) -> void:
        width: i64 = self.width
        n: i32
        i: i64
        for n in range(adds + removes):
            prefetch(self.excess + 2 * self.excess_starts[on[n] if n < adds else off[n - adds]])
        on[adds] = on[adds + 1] = on[adds + 2] = off[removes] = INPUTS  # a row of zeros
        for n in range(0, removes, 2):
            a: I8Ptr = self.rows + (on[n] if n < adds else INPUTS) * width
            b: I8Ptr = self.rows + (on[n + 1] if n < adds else INPUTS) * width
            c: I8Ptr = self.rows + off[n] * width
            d: I8Ptr = self.rows + off[n + 1] * width
            for i in range(width):
                sums[i] += (a[i] + b[i]) - (c[i] + d[i])
        for n in range(removes + removes % 2, adds, 4):
            a, b = self.rows + on[n] * width, self.rows + on[n + 1] * width
            c, d = self.rows + on[n + 2] * width, self.rows + on[n + 3] * width
            for i in range(width):
                sums[i] += (a[i] + b[i]) + (c[i] + d[i])
        for n in range(adds + removes):  # what did not fit 8 bits
            row: i32 = on[n] if n < adds else off[n - adds]
            for i in range(self.excess_starts[row], self.excess_starts[row + 1]):
                sums[self.excess[2 * i]] += self.excess[2 * i + 1] * (1 if n < adds else -1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def transform(self, p: PositionPtr, side: i32, bucket: i32, out: I8Ptr) -> i32:
        """Writes one side's half of the first layer, and returns its piece-square sum."""
        king: i32 = king_square(p, side)
        flip: i32 = 56 * side + (0 if king & 4 else 7)
        first: i32 = 704 * (4 * (7 - (king ^ flip) // 8) + 7 - (king ^ flip) % 8)
        board: U64Ptr = self.boards + 12 * (64 * side + king)
        sums: I16Ptr = self.sums + self.width * (64 * side + king)
        adds: i32 = 0
        removes: i32 = 0
        psqt: i32 = 0
        piece: i32
        changes: i32 = 0
        for piece in range(12):
            changes += popcount(board[piece] ^ (p.kinds[piece >> 1] & p.sides[piece & 1]))
        if changes > popcount(p.sides[0] | p.sides[1]):  # it is quicker to start from the biases
            memcpy(sums, self.sums + 128 * self.width, 2 * self.width)
            memset(board, 0, 12 * 8)
        for piece in range(12):
            now: u64 = p.kinds[piece >> 1] & p.sides[piece & 1]
            either: u64 = now | board[piece]
            while either:
                square: i32 = lsb(either)
                row: i32 = first + 64 * min(piece ^ side, 10) + (square ^ flip)
                self.numbers[adds] = self.numbers[128 + removes] = row
                adds += ~board[piece] >> square & 1
                removes += ~now >> square & 1
                psqt += self.psqt[8 * row + bucket] * cast(i32, now >> square & 1)
                either &= either - 1
            board[piece] = now
        self.change(sums, self.numbers, adds, self.numbers + 128, removes)
        half: i64 = self.width // 2
        i: i64
        for i in range(half):
            out[i] = cast(i8, cast(i16, clip(sums[i]) * clip((sums + half)[i])) >> 7)
        return psqt

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self, p: PositionPtr) -> i32:
        """For the side to move, in Stockfish's inner units."""
        bucket: i32 = min(popcount(p.sides[0] | p.sides[1]) - 1, 31) // 4
        psqt: i32 = self.transform(p, p.turn, bucket, self.values)
        psqt -= self.transform(p, p.turn ^ 1, bucket, self.values + self.width // 2)
        layer: I8Ptr = self.stacks + bucket * (1256 + 16 * self.width) + 4
        out: IntPtr = self.numbers
        affine(layer, self.values, self.width, 16, out)
        total: i32 = cast(i64, out[15]) * 9600 // 8128  # the last output skips the other layers
        i: i32
        for i in range(15):
            self.values[i] = min(cast(i64, out[i]) * out[i] >> 19, 127)
            self.values[15 + i] = clamp(out[i] >> 6, 0, 127)
        self.values[30] = self.values[31] = 0
        layer += 64 + 16 * self.width
        affine(layer, self.values, 32, 32, out)
        layer += 128 + 32 * 32
        for i in range(32):
            total += clamp(out[i] >> 6, 0, 127) * layer[4 + i]
        return psqt // 32 + (total + cast(IntPtr, layer)[0]) // 16


@cfunc
@inline
@nogil
@exceptval(check=False)
def clip(value: i16) -> i16:
    positive: i16 = value if value > 0 else 0
    return positive if positive < 127 else 127
