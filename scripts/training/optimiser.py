"""AdamW over flat arrays, which also keeps the weights rounded as in a network file."""

from typing import Any

from cython import cast, cfunc, declare, exceptval, inline, void
from cython.cimports.libc.math import copysignf, sqrtf
from cython.cimports.plyworks.engines.core.bits import F32Ptr, I16Ptr, f32, i16, i32, i64, u64
from cython.cimports.scripts.training.buffers import CHUNK, Chunk

MOST = declare(f32, 1.98)  # so that hidden value x output weight fits 16 bits


@cfunc
def floats(array: Any) -> F32Ptr:
    return cast(F32Ptr, cast(u64, array.ctypes.data))


@cfunc
@inline
@exceptval(check=False)
def descend(weights: F32Ptr, stride: i64, slopes: F32Ptr, count: i64, rate: f32, decay: f32) -> void:
    """Momentum and variance lie a stride and two beyond the weights. It clears the slopes."""
    momentum: F32Ptr = weights + stride
    variance: F32Ptr = momentum + stride
    i: i64
    for i in range(count):
        slope: f32 = slopes[i] + cast(f32, 1e-12)  # subnormal numbers are slow
        momentum[i] += cast(f32, 0.1) * (slope - momentum[i])
        variance[i] += cast(f32, 0.005) * (slope * slope - variance[i])
        weights[i] -= rate * (momentum[i] / (sqrtf(variance[i]) + cast(f32, 1e-5)) + decay * weights[i])
        slopes[i] = 0


@cfunc
@inline
@exceptval(check=False)
def add(to: F32Ptr, more: F32Ptr, count: i64) -> void:
    i: i64
    for i in range(count):
        to[i] += more[i]


@cfunc
@inline
@exceptval(check=False)
def round_off(weights: F32Ptr, out: I16Ptr, count: i64, unit: f32) -> void:
    most: f32 = MOST
    i: i64
    for i in range(count):
        weights[i] = max(min(weights[i], most), -most)
    for i in range(count):
        out[i] = cast(i16, cast(i32, weights[i] * unit + copysignf(0.5, weights[i])))


def adam(state: Any, gradient: Any, rounded: Any, unit: f32, rate: f32, decay: f32, shared: Any) -> None:
    """One step for `state`, which is weights, momentum and variance.

    With a `shared` state, the weights are sets of its size, and each also steps by the gradient of them all.
    """
    weights: F32Ptr = floats(state)
    slopes: F32Ptr = floats(gradient)
    out: I16Ptr = cast(I16Ptr, floats(rounded))
    stride: i64 = state.strides[0] // 4
    size: i64 = len(gradient) if shared is None else shared.shape[1]
    sets: i64 = len(gradient) // size
    common: F32Ptr = weights if shared is None else floats(shared)
    first: i64 = 0
    n: i64
    while first < size:
        count: i64 = min(CHUNK, size - first)
        if sets > 1:
            step_in_common(common + first, size, weights + first, slopes + first, sets, count, rate)
        for n in range(sets):
            at: i64 = n * size + first
            descend(weights + at, stride, slopes + at, count, rate, decay)
            round_off(weights + at, out + at, count, unit)
        first += count


@cfunc
@exceptval(check=False)
def step_in_common(
    common: F32Ptr, size: i64, weights: F32Ptr, slopes: F32Ptr, sets: i64, count: i64, rate: f32
) -> void:
    """The first row of `common` gets the step."""
    total = declare(Chunk)
    n: i64
    for n in range(count):
        common[n] = total[n] = 0
    for n in range(sets):
        add(total, slopes + n * size, count)
    descend(common, size, total, count, rate, 0)
    for n in range(sets):
        add(weights + n * size, common, count)
