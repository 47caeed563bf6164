# cython: infer_types=True
"""The forward and backward pass, which touches only the rows of inputs that change within a run.

A row's gradient is the sum of the hidden slopes while its input is on: the slopes so far are taken from
the row when the input comes on, and given to it when the input goes off.
"""

from typing import Any

from cython import address, bint, cast, cclass, cfunc, declare, double, exceptval, final, sizeof, void
from cython.cimports.libc.math import expf, sqrtf
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import (
    F32Ptr,
    I16Ptr,
    U64Ptr,
    bit,
    f32,
    i32,
    i64,
    lsb,
    prefetch,
    u16,
    u32,
    u64,
)
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.scripts.training.buffers import (
    BASE,
    BLOCK,
    BUCKET,
    COUNT,
    INPUTS,
    OTHER,
    OWN,
    SCORE,
    Block,
    BlockPtr,
    Layout,
    Rows,
    RowsPtr,
)

from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.network_file import SCORE_UNIT, Shape

UNIT = declare(f32, SCORE_UNIT)


@cfunc
@exceptval(check=False)
def append(rows: RowsPtr, offset: i64, factor: f32) -> void:
    rows.offsets[rows.count], rows.factors[rows.count] = offset, factor
    rows.count += 1


@cfunc
@exceptval(check=False)
def gather(sums: F32Ptr, weights: F32Ptr, rows: RowsPtr, width: i64) -> void:
    """Adds the rows to `sums`."""
    held = declare(Block)
    i: i64
    rows.offsets[rows.count] = -1  # GCC merges the turns of a counted loop, and then vectorises it badly
    for block in range(width // BLOCK):
        held = cast(BlockPtr, sums)[block]
        n: i64 = 0
        while rows.offsets[n] >= 0:
            row: F32Ptr = weights + rows.offsets[n] + block * BLOCK
            for i in range(BLOCK):
                held.values[i] += rows.factors[n] * row[i]
            n += 1
        cast(BlockPtr, sums)[block] = held


@cfunc
@exceptval(check=False)
def scatter(slopes: F32Ptr, gradient: F32Ptr, rows: RowsPtr, width: i64) -> void:
    """Takes `slopes` from the rows."""
    held = declare(Block)
    i: i64
    for block in range(width // BLOCK):
        held = cast(BlockPtr, slopes)[block]
        for n in range(rows.count):
            row: F32Ptr = gradient + rows.offsets[n] + block * BLOCK
            factor: f32 = rows.factors[n]
            for i in range(BLOCK):
                row[i] -= factor * held.values[i]


@cfunc
@exceptval(check=False)
def dot(first: F32Ptr, second: F32Ptr, count: i64) -> f32:
    held = declare(Block)
    memset(address(held), 0, sizeof(Block))
    total: f32 = 0
    i: i64
    for block in range(count // BLOCK):
        for i in range(BLOCK):
            held.values[i] += (first + block * BLOCK)[i] * (second + block * BLOCK)[i]
    for i in range(BLOCK // 4):
        total += (held.values[i] + held.values[i + 8]) + (held.values[i + 16] + held.values[i + 24])
    return total


@cfunc
@exceptval(check=False)
def activate(sums: F32Ptr, hidden: F32Ptr, squares: F32Ptr, width: i64) -> void:
    """`hidden` gets half of each square's slope. A loop that selects and multiplies is not vectorised."""
    zero: f32 = 0
    one: f32 = 1
    for i in range(width):
        value: f32 = sums[i] if sums[i] > zero else zero
        hidden[i] = value if value < one else zero
        squares[i] = value if value < one else one
    for i in range(width):
        squares[i] *= squares[i]


@cfunc
@exceptval(check=False)
def pass_back(slopes: F32Ptr, hidden: F32Ptr, errors: F32Ptr, width: i64) -> void:
    for i in range(width):
        slopes[i] -= (hidden[i] + hidden[i]) * errors[i]


@cfunc
def floats(array: Any) -> F32Ptr:
    return cast(F32Ptr, cast(u64, array.ctypes.data))


def adam(state: Any, gradient: Any, rate: f32, decay: f32) -> None:
    """One step for `state`, which is weights, momentum and variance. It clears the gradient."""
    weights: F32Ptr = floats(state[0])
    momentum: F32Ptr = floats(state[1])
    variance: F32Ptr = floats(state[2])
    slopes: F32Ptr = floats(gradient)
    most: f32 = 1.98  # so that hidden value x output weight fits 16 bits
    i: i64
    for i in range(cast(i64, gradient.size)):
        slope: f32 = slopes[i] + cast(f32, 1e-12)  # subnormal numbers are slow
        momentum[i] += cast(f32, 0.1) * (slope - momentum[i])
        variance[i] += cast(f32, 0.005) * (slope * slope - variance[i])
        weights[i] -= rate * (momentum[i] / (sqrtf(variance[i]) + cast(f32, 1e-5)) + decay * weights[i])
        slopes[i] = 0
    for i in range(cast(i64, gradient.size)):
        weights[i] = max(min(weights[i], most), -most)


@final
@cclass
class Kernel(Memory):
    """Side 0 is the one with the lower perspective."""

    arrays = declare(tuple)
    weights = declare(F32Ptr)
    gradient = declare(F32Ptr)
    sums = declare(F32Ptr)  # for each side
    slopes = declare(F32Ptr)
    hidden = declare(F32Ptr)  # for the mover, then the other
    squares = declare(F32Ptr)
    errors = declare(F32Ptr)
    active = declare(U64Ptr)
    rows = declare(Rows)
    shape = declare(Layout)

    def __init__(self, shape: Shape, weights: Any, gradient: Any, king_word: int, steepness: float) -> None:
        self.arrays = weights, gradient
        self.weights, self.gradient = floats(weights), floats(gradient)
        self.sums = cast(F32Ptr, self.reserve(10 * shape.width * sizeof(f32)))
        size: i64 = 2 * shape.width
        self.slopes, self.hidden = self.sums + size, self.sums + 2 * size
        self.squares, self.errors = self.sums + 3 * size, self.sums + 4 * size
        self.active = cast(U64Ptr, self.reserve(64 * sizeof(u64)))
        offsets = dict(zip(("biases", "output_rows", "output_biases"), shape.offsets(), strict=True))
        more = {"king_word": king_word, "steepness": steepness, "king_buckets": list(shape.king_buckets)}
        more |= dict.fromkeys(("is_open", "firsts", "masks"), (0, 0))
        self.shape = shape._asdict() | offsets | more  # type: ignore[assignment]  # Cython fills a struct from a dict

    def learn(self, words: Any, runs: Any) -> tuple[float, int]:
        """Adds up the gradient of runs, each a start and an end among `words`. Gives loss and samples."""
        base: I16Ptr = cast(I16Ptr, floats(words))
        ends: U64Ptr = cast(U64Ptr, floats(runs))
        count: i64 = len(runs)
        loss: double = 0
        samples: i64 = 0
        for n in range(count):
            sample: I16Ptr = base + ends[2 * n]
            left: i64 = ends[2 * n + 1] - ends[2 * n]
            prefetch(base + ends[2 * min(n + 1, count - 1)])
            memset(self.active, 0, self.shape.inputs // 8)
            while left > 0:
                if not self.toggle(sample, left):
                    raise RecordError("a shard is damaged, or of another game")
                self.follow(sample, 0, min(sample[OWN], sample[OTHER]))
                self.follow(sample, 1, max(sample[OWN], sample[OTHER]))
                loss += self.learn_one(sample)
                samples += 1
                left -= INPUTS + sample[COUNT]
                sample += INPUTS + sample[COUNT]
            self.close(0)
            self.close(1)
        return loss, samples

    @cfunc
    @exceptval(check=False)
    def toggle(self, sample: I16Ptr, left: i64) -> bint:
        """Brings the active inputs up to date. Nothing else checks an index."""
        inputs: u32 = self.shape.inputs
        if left < INPUTS or cast(u16, sample[COUNT]) > min(left - INPUTS, inputs):
            return False
        for n in range(sample[COUNT]):
            if cast(u16, sample[INPUTS + n]) >= inputs:
                return False
            self.active[sample[INPUTS + n] >> 6] ^= bit(sample[INPUTS + n] & 63)
        is_mask: bint = cast(u16, sample[OWN] | sample[OTHER]) < inputs & ~(inputs - 1)
        return is_mask and cast(u16, sample[BUCKET]) < self.shape.buckets

    @cfunc
    @exceptval(check=False)
    def follow(self, sample: I16Ptr, side: i32, mask: i32) -> void:
        """Brings one side's sums up to date, from the start if its perspective has changed."""
        width: i64 = self.shape.width
        king: u64 = self.active[self.shape.king_word ^ mask >> 6] if self.shape.king_word >= 0 else 0
        first: i64 = self.shape.king_buckets[lsb(king) ^ mask & 63] * self.shape.inputs if king else 0
        if self.shape.is_open[side]:
            self.rows.count = 0
            for n in range(sample[COUNT]):
                index: i32 = sample[INPUTS + n]
                is_on: i32 = self.active[index >> 6] >> (index & 63) & 1
                append(address(self.rows), self.offset(side, index), 2 * is_on - 1)
            scatter(self.slopes + side * width, self.gradient, address(self.rows), width)
            if first != self.shape.firsts[side] or mask != self.shape.masks[side]:
                self.close(side)
        if not self.shape.is_open[side]:
            self.shape.is_open[side], self.shape.firsts[side], self.shape.masks[side] = True, first, mask
            memset(self.sums + side * width, 0, width * sizeof(f32))
            memset(self.slopes + side * width, 0, width * sizeof(f32))
            self.list_active(side, 1)
        gather(self.sums + side * width, self.weights, address(self.rows), width)

    @cfunc
    @exceptval(check=False)
    def close(self, side: i32) -> void:
        if self.shape.is_open[side]:
            self.shape.is_open[side] = False
            self.list_active(side, -1)
            scatter(
                self.slopes + side * self.shape.width, self.gradient, address(self.rows), self.shape.width
            )

    @cfunc
    @exceptval(check=False)
    def offset(self, side: i32, index: i32) -> i64:
        return (self.shape.firsts[side] + (index ^ self.shape.masks[side])) * self.shape.width

    @cfunc
    @exceptval(check=False)
    def list_active(self, side: i32, factor: f32) -> void:
        self.rows.count = 0
        append(address(self.rows), self.shape.biases, factor)
        for word in range(self.shape.inputs // 64):
            bits: u64 = self.active[word]
            while bits:
                append(address(self.rows), self.offset(side, 64 * word + lsb(bits)), factor)
                bits &= bits - 1

    @cfunc
    @exceptval(check=False)
    def learn_one(self, sample: I16Ptr) -> f32:
        """Gives the sample's loss: the squared error in the expected result."""
        width: i64 = self.shape.width
        mover: i32 = sample[OWN] > sample[OTHER]
        for half in range(2):
            activate(
                self.sums + (half ^ mover) * width,
                self.hidden + half * width,
                self.squares + half * width,
                width,
            )
        first: i32 = sample[BUCKET] * self.shape.outputs
        output: f32 = sample[BASE] / UNIT
        self.rows.count = 0
        for n in range(self.shape.outputs):
            row: i64 = self.shape.output_rows + (first + n) * 2 * width
            value: f32 = (
                dot(self.squares, self.weights + row, 2 * width)
                + self.weights[self.shape.output_biases + first + n]
            )
            if value > 0 or not n:
                output += value * (1 - n % 2 * 2)
                append(address(self.rows), row, 1 - n % 2 * 2)
        predicted: f32 = 1 / (1 + expf(-output * self.shape.steepness))
        error: f32 = predicted - 1 / (1 + expf(-sample[SCORE] * self.shape.steepness / UNIT))
        # The constant keeps lopsided positions, where the curve is flat, from being ignored.
        slope: f32 = error * (predicted * (1 - predicted) + 0.02)
        for n in range(self.rows.count):
            neuron: i64 = (self.rows.offsets[n] - self.shape.output_rows) // (2 * width)
            self.gradient[self.shape.output_biases + neuron] += slope * self.rows.factors[n]
            self.rows.factors[n] *= -slope
        scatter(self.squares, self.gradient, address(self.rows), 2 * width)
        memset(self.errors, 0, 2 * width * sizeof(f32))
        gather(self.errors, self.weights, address(self.rows), 2 * width)
        for half in range(2):
            pass_back(
                self.slopes + (half ^ mover) * width,
                self.hidden + half * width,
                self.errors + half * width,
                width,
            )
        return error * error
