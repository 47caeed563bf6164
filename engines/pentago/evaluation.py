"""A weighted sum of features of the live lines, whatever the arrangement."""

from cython import cast, cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import IntPtr, clamp, i32, lsb, popcount, u64
from cython.cimports.plyworks.engines.core.types import Score
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.types import (
    FEATURES,
    LANE,
    LANE_MASK,
    Features,
    GeometryPtr,
    SightPtr,
    weigh,
)

from plyworks.engines.pentago.solver import lanes
from plyworks.engines.pentago.weights import UNIT, WEIGHTS

G = declare(GeometryPtr, geometry())
TRIPLING = declare(u64, lanes(1, 3, 9, 27, 81))
W = declare(Features)
DIVISOR = declare(i32, UNIT)
for index, pair in enumerate(WEIGHTS.values()):
    W[index], W[index + FEATURES // 2] = pair


@cfunc
@nogil
@exceptval(check=False)
def promise(sight: SightPtr, side: i32, cell: i32) -> i32:
    """What a cell is worth to a side."""
    return weigh(sight.tally[side][cell], TRIPLING)


@cfunc
@inline
@nogil
@exceptval(check=False)
def measure(sight: SightPtr, side: i32, out: IntPtr) -> void:
    """Writes one side's half of the features, in the order of WEIGHTS."""
    held: i32
    for held in range(5):
        out[held] = sight.total[side] >> held * LANE & LANE_MASK
    best: i32 = 0
    second: i32 = 0
    squares: i32 = 0
    empty: u64 = G.all_cells ^ sight.stones[0] ^ sight.stones[1]
    out[5] = popcount(empty)
    while empty:
        worth: i32 = promise(sight, side, lsb(empty))
        empty &= empty - 1
        squares += worth * worth
        second = max(second, min(best, worth))
        best = max(best, worth)
    out[6] = best
    out[7] = second
    out[8] = squares >> 9
    out[9] = popcount(sight.hot[side])
    out[10] = popcount(sight.fives[side])


@cfunc
@nogil
@exceptval(check=False)
def evaluate(sight: SightPtr, side: i32) -> Score:
    values = declare(Features)
    measure(sight, side, values)
    measure(sight, side ^ 1, cast(IntPtr, values) + FEATURES // 2)
    total: i32 = 0
    i: i32
    for i in range(FEATURES):
        total += values[i] * W[i]
    return clamp(total // DIVISOR, -5000, 5000)


@cfunc
def features(sight: SightPtr, side: i32) -> list:  # type: ignore[type-arg]
    values = declare(Features)
    measure(sight, side, values)
    measure(sight, side ^ 1, cast(IntPtr, values) + FEATURES // 2)
    return [values[i] for i in range(FEATURES)]
