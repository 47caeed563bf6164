"""The forward and backward pass. A position has few active inputs, so only their rows are touched."""

from typing import Any

from cython import cast, cfunc, declare, double, exceptval, inline, nogil, sizeof, void
from cython.cimports.libc.math import exp
from cython.cimports.libc.string import memcpy
from cython.cimports.plyworks.engines.core.bits import F32Ptr, I16Ptr, f32, i32, u64
from cython.cimports.scripts.training.buffers import (
    ACTIVE,
    BASE,
    BLOCK,
    BUCKET,
    COUNT,
    PERSPECTIVES,
    SCORE,
    Block,
    BlockPtr,
    Layer,
    Layout,
)

from plyworks.engines.core.network_file import SCORE_UNIT, Shape


@cfunc
@inline
@nogil
@exceptval(check=False)
def row_of(rows: F32Ptr, width: i32, sample: I16Ptr, side: i32, n: i32) -> F32Ptr:
    """The row of the sample's nth input, in one side's view."""
    return rows + (sample[ACTIVE + n] ^ sample[PERSPECTIVES + side]) * width


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_row(sums: F32Ptr, row: F32Ptr, width: i32) -> void:
    i: i32
    for i in range(width):
        sums[i] += row[i]


@cfunc
@inline
@nogil
@exceptval(check=False)
def gather(rows: F32Ptr, width: i32, sample: I16Ptr, side: i32, hidden: F32Ptr) -> void:
    """Adds the active rows to `hidden`, four at a time."""
    n: i32 = 0
    i: i32
    while n + 4 <= sample[COUNT]:
        a: F32Ptr = row_of(rows, width, sample, side, n)
        b: F32Ptr = row_of(rows, width, sample, side, n + 1)
        c: F32Ptr = row_of(rows, width, sample, side, n + 2)
        d: F32Ptr = row_of(rows, width, sample, side, n + 3)
        for i in range(width):
            hidden[i] += (a[i] + b[i]) + (c[i] + d[i])
        n += 4
    for i in range(n, sample[COUNT]):
        add_row(hidden, row_of(rows, width, sample, side, i), width)


@cfunc
@inline
@nogil
@exceptval(check=False)
def scatter(rows: F32Ptr, width: i32, sample: I16Ptr, side: i32, slopes: F32Ptr) -> void:
    """Adds `slopes` to the active rows, a block at a time so that it stays in registers."""
    held = declare(Block)
    block: i32
    n: i32
    i: i32
    for block in range(width // BLOCK):
        held = cast(BlockPtr, slopes)[block]
        for n in range(sample[COUNT]):
            row: F32Ptr = row_of(rows, width, sample, side, n) + block * BLOCK
            for i in range(BLOCK):
                row[i] += held.values[i]


@cfunc
@inline
@nogil
@exceptval(check=False)
def activate_and_weigh(hidden: F32Ptr, weights: F32Ptr, count: i32, terms: F32Ptr) -> f32:
    """Clips `hidden` in place, and returns the weighted sum of its squares."""
    zero: f32 = 0
    one: f32 = 1
    i: i32
    for i in range(count):
        value: f32 = hidden[i] if hidden[i] > zero else zero
        hidden[i] = value if value < one else one
    for i in range(count):  # a loop that both selects and multiplies is not vectorised
        terms[i] = hidden[i] * hidden[i] * weights[i]
    for i in range(1, count // BLOCK):
        add_row(terms, terms + i * BLOCK, BLOCK)
    for i in range(1, BLOCK):
        terms[0] += terms[i]
    return terms[0]


@cfunc
@inline
@nogil
@exceptval(check=False)
def pass_back(hidden: F32Ptr, weights: F32Ptr, gradient: F32Ptr, count: i32, slope: f32) -> void:
    """Adds to the output row's gradient, and turns `hidden` into its own slopes."""
    zero: f32 = 0
    one: f32 = 1
    i: i32
    for i in range(count):
        gradient[i] += slope * hidden[i] * hidden[i]
    for i in range(count):
        hidden[i] = hidden[i] if hidden[i] < one else zero
    for i in range(count):
        hidden[i] *= (slope + slope) * weights[i]


@cfunc
@nogil
@exceptval(check=False)
def learn_one(weights: F32Ptr, gradient: F32Ptr, shape: Layout, sample: I16Ptr, unit: f32) -> f32:
    """Adds one sample's gradient, and returns its loss: the squared error in the expected result."""
    layer = declare(Layer)
    hidden: F32Ptr = layer.values
    width: i32 = shape.width
    output: i32 = shape.output_rows + sample[BUCKET] * 2 * width
    side: i32
    for side in range(2):
        memcpy(hidden + side * width, weights + shape.biases, width * sizeof(f32))
        gather(weights, width, sample, side, hidden + side * width)
    logit: f32 = activate_and_weigh(hidden, weights + output, 2 * width, layer.terms)
    logit += weights[shape.output_biases + sample[BUCKET]] + sample[BASE] / unit
    predicted: f32 = 1 / (1 + exp(-logit))
    error: f32 = predicted - 1 / (1 + exp(-sample[SCORE] / unit))
    # The constant keeps lopsided positions, where the curve is flat, from being ignored.
    slope: f32 = error * (predicted * (1 - predicted) + 0.02)
    gradient[shape.output_biases + sample[BUCKET]] += slope
    pass_back(hidden, weights + output, gradient + output, 2 * width, slope)
    for side in range(2):
        add_row(gradient + shape.biases, hidden + side * width, width)
        scatter(gradient, width, sample, side, hidden + side * width)
    return error * error


def learn(weights: Any, gradient: Any, samples: Any, shape: Shape) -> float:
    """Adds the samples' gradients to `gradient`, and returns their total loss. The arrays are contiguous."""
    layout = declare(Layout)
    layout.width = shape.width
    layout.biases, layout.output_rows, layout.output_biases = shape.offsets()
    values: F32Ptr = cast(F32Ptr, cast(u64, weights.ctypes.data))
    slopes: F32Ptr = cast(F32Ptr, cast(u64, gradient.ctypes.data))
    rows: I16Ptr = cast(I16Ptr, cast(u64, samples.ctypes.data))
    count: i32 = samples.shape[0]
    stride: u64 = samples.shape[1]
    unit: f32 = SCORE_UNIT
    loss: double = 0
    i: i32
    with nogil:
        for i in range(count):
            loss += learn_one(values, slopes, layout, rows + i * stride, unit)
    return loss
