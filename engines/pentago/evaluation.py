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
    LineCountsPtr,
    weigh,
)

from plyworks.engines.pentago.solver import lanes
from plyworks.engines.pentago.weights import UNIT, WEIGHTS

G = declare(GeometryPtr, geometry())
CELL_WEIGHTS = declare(u64, lanes(1, 3, 9, 27, 81))
MAX_SCORE = declare(i32, 5000)
SQUARES_SHIFT = declare(i32, 9)  # scales the sum of squares to the range of the other features
W = declare(Features)
DIVISOR = declare(i32, UNIT)
for index, pair in enumerate(WEIGHTS.values()):
    W[index], W[index + FEATURES // 2] = pair


@cfunc
@nogil
@exceptval(check=False)
def cell_value(counts: LineCountsPtr, side: i32, cell: i32) -> i32:
    """What a cell is worth to a side."""
    return weigh(counts.tally[side][cell], CELL_WEIGHTS)


@cfunc
@inline
@nogil
@exceptval(check=False)
def measure(counts: LineCountsPtr, side: i32, out: IntPtr) -> void:
    """Writes one side's half of the features, in the order of WEIGHTS."""
    held: i32
    for held in range(5):
        out[held] = counts.total[side] >> held * LANE & LANE_MASK
    best: i32 = 0
    second: i32 = 0
    squares: i32 = 0
    empty: u64 = G.all_cells ^ counts.stones[0] ^ counts.stones[1]
    out[5] = popcount(empty)
    while empty:
        worth: i32 = cell_value(counts, side, lsb(empty))
        empty &= empty - 1
        squares += worth * worth
        second = max(second, min(best, worth))
        best = max(best, worth)
    out[6] = best
    out[7] = second
    out[8] = squares >> SQUARES_SHIFT
    out[9] = popcount(counts.win_cells[side])
    out[10] = popcount(counts.fives[side])


@cfunc
@nogil
@exceptval(check=False)
def evaluate(counts: LineCountsPtr, side: i32) -> Score:
    values = declare(Features)
    measure(counts, side, values)
    measure(counts, side ^ 1, cast(IntPtr, values) + FEATURES // 2)
    total: i32 = 0
    i: i32
    for i in range(FEATURES):
        total += values[i] * W[i]
    return clamp(total // DIVISOR, -MAX_SCORE, MAX_SCORE)


@cfunc
def features(counts: LineCountsPtr, side: i32) -> list:  # type: ignore[type-arg]
    values = declare(Features)
    measure(counts, side, values)
    measure(counts, side ^ 1, cast(IntPtr, values) + FEATURES // 2)
    return [values[i] for i in range(FEATURES)]
