"""An efficiently updated network: inputs -> 2 x width -> 1, perhaps through a second layer.

The loops are plain so that the C compiler vectorises them on any processor.
"""

from functools import cache
from pathlib import Path

from cython import cast, cclass, cfunc, declare, exceptval, final, inline, nogil, p_char, void
from cython.cimports.libc.string import memcpy
from cython.cimports.plyworks.engines.core.bits import I16Ptr, IntPtr, U8Ptr, i16, i32, i64, u16, u32
from cython.cimports.plyworks.engines.core.layers import KING_BUCKET, WHOLE_VECTORS, Activations, activate
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import Score

from plyworks import engines
from plyworks.engines.core import network_file


@cfunc
@nogil
@exceptval(check=False)
def weigh(own: I16Ptr, other: I16Ptr, weights: I16Ptr, width: i64) -> u32:
    """Both halves of both sides at once, so that no sum waits for another."""
    a: u32 = 0  # unsigned, because a strange file's sums may wrap
    b: u32 = 0
    c: u32 = 0
    d: u32 = 0
    half: i64 = (width & WHOLE_VECTORS) // 2
    i: i64
    for i in range(half):
        a += weighed(own[i], weights[i])
        b += weighed(own[half + i], weights[half + i])
        c += weighed(other[i], weights[width + i])
        d += weighed(other[half + i], weights[width + half + i])
    return a + b + c + d


@cfunc
@inline
@nogil
@exceptval(check=False)
def weighed(total: i16, weight: i16) -> i32:
    """The squared activation times its weight. value x weight fits 16 bits."""
    value: i16 = activate(total)
    return cast(i16, value * weight) * value


@final
@cclass
class Network(Memory):
    """Read-only once loaded, so threads share it. Each keeps its own hidden sums, a row a side."""

    def __init__(self, path: Path, inputs: int) -> None:
        shape, weights = network_file.read(path, inputs)
        self.inputs = shape.inputs
        self.width = shape.width
        self.buckets = shape.buckets
        self.outputs, self.input_sets = shape.outputs, shape.input_sets()
        self.unit = network_file.SCORE_UNIT / (network_file.HIDDEN_UNIT**2 * network_file.OUTPUT_UNIT)
        self.scale = (shape.scale << 16) // network_file.SCORE_UNIT
        self.king_buckets: U8Ptr = cast(U8Ptr, self.reserve(64))
        memcpy(self.king_buckets, cast(p_char, shape.king_buckets), 64)
        self.rows: I16Ptr = cast(I16Ptr, self.reserve(len(weights)))
        self.prefer_huge_pages()
        memcpy(self.rows, cast(p_char, weights), len(weights))
        biases, output_rows, output_biases = shape.offsets()
        self.biases: I16Ptr = self.rows + cast(i32, biases)
        self.output_rows: I16Ptr = self.rows + cast(i32, output_rows)
        self.output_biases: I16Ptr = self.rows + cast(i32, output_biases)

    @cfunc
    @nogil
    @exceptval(check=False)
    def update(
        self,
        sums: I16Ptr,
        before: I16Ptr,
        added: IntPtr,
        adds: i32,
        removed: IntPtr,
        removes: i32,
        perspective: i32,
    ) -> void:
        """Sets `sums` to `before` with some inputs turned on and off."""
        width: i32 = self.width & WHOLE_VECTORS
        rows: I16Ptr = self.rows + cast(u32, perspective) // KING_BUCKET * self.inputs * width
        mask: i32 = perspective & KING_BUCKET - 1
        i: i32
        if adds == 1 and removes == 2:
            on: I16Ptr = rows + (added[0] ^ mask) * width
            off: I16Ptr = rows + (removed[0] ^ mask) * width
            taken: I16Ptr = rows + (removed[1] ^ mask) * width
            for i in range(width):
                sums[i] = before[i] + on[i] - off[i] - taken[i]
            return
        n: i32
        for n in range(min(adds, removes)):
            on, off = rows + (added[n] ^ mask) * width, rows + (removed[n] ^ mask) * width
            for i in range(width):
                sums[i] = before[i] + on[i] - off[i]
            before = sums
        for n in range(removes, adds):
            on = rows + (added[n] ^ mask) * width
            for i in range(width):
                sums[i] = before[i] + on[i]
            before = sums
        for n in range(adds, removes):
            off = rows + (removed[n] ^ mask) * width
            for i in range(width):
                sums[i] = before[i] - off[i]
            before = sums
        if before != sums:
            memcpy(sums, before, 2 * width)

    @cfunc
    @nogil
    @exceptval(check=False)
    def output(self, own: I16Ptr, other: I16Ptr, bucket: i32) -> Score:
        if self.outputs > 1:
            return self.second_layer(own, other, bucket) * self.scale // 65536
        row: I16Ptr = self.output_rows + bucket * 2 * self.width
        total: i32 = weigh(own, other, row, self.width)
        return (cast(i32, total * self.unit) + self.output_biases[bucket]) * self.scale // 65536

    @cfunc
    @nogil
    @exceptval(check=False)
    def second_layer(self, own: I16Ptr, other: I16Ptr, bucket: i32) -> i32:
        """The first output, with the positive parts of the others taken off and added in turn."""
        layer = declare(Activations)
        count: i64 = 2 * self.width
        i: i64
        for i in range(self.width):
            layer.values[i] = cast(u16, activate(own[i]) * activate(own[i])) >> 1
            (layer.values + self.width)[i] = cast(u16, activate(other[i]) * activate(other[i])) >> 1
        score: i32 = 0
        first: i32
        for first in range(bucket * self.outputs, (bucket + 1) * self.outputs, 4):
            row: I16Ptr = self.output_rows + first * count
            a: u32 = 0
            b: u32 = 0
            c: u32 = 0
            d: u32 = 0
            for i in range(count):
                a += layer.values[i] * row[i]
                b += layer.values[i] * (row + count)[i]
                c += layer.values[i] * (row + 2 * count)[i]
                d += layer.values[i] * (row + 3 * count)[i]
            layer.totals[0], layer.totals[1], layer.totals[2], layer.totals[3] = a, b, c, d
            for i in range(4):
                value: i32 = cast(i32, layer.totals[i] * 2.0 * self.unit) + self.output_biases[first + i]
                score += (max(value, 0) if first + i > bucket * self.outputs else value) * (1 - i % 2 * 2)
        return score


@cache
def shipped_network(game: str, inputs: int) -> Network:
    return Network(Path(engines.__file__).parent / game / "network.bin", inputs)
