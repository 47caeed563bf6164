"""A linear evaluation of stones, shape, mobility, rings and ring safety, tapered by the stones left."""

from cython import cast, cfunc, declare, exceptval, inline, nogil, sizeof, void
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import IntPtr, clamp, i32, magnitude, popcount, u64
from cython.cimports.plyworks.engines.core.types import MAX_EVAL, Score
from cython.cimports.plyworks.engines.gess.terms import (
    ATTACKED_STONES,
    AWAY_REACH,
    BACK_STONES,
    BATTERIES,
    CENTRE_STONES,
    CUPS,
    DIAGONAL_PAIRS,
    EDGE_STONES,
    FAR_STONES,
    FILE_PAIRS,
    FULL_PHASE,
    HOME_REACH,
    INNER_SHIELD,
    INTRUDERS,
    LONE_STONES,
    MIDDLE_STONES,
    NEAR_REACH,
    OPEN_FILES,
    OPEN_FLANKS,
    OPEN_FRONT,
    OUTER_SHIELD,
    PRESSURE,
    RANK_PAIRS,
    RING_AT_BACK,
    RING_OFF_CENTRE,
    RING_RANK,
    RINGS_APART,
    SECOND_RING,
    STONES,
    TEMPO,
    TERM_COUNT,
    THIRD_RING,
    WIDE_REACH,
    Terms,
)
from cython.cimports.plyworks.engines.gess.types import (
    FIRST,
    LAST,
    BoardPtr,
    Rows,
    both,
    facing,
    files_near,
    half_of,
    swapped,
    widened,
    window,
)


@cfunc
@inline
@nogil
@exceptval(check=False)
def lead(row: u64) -> i32:
    """Black's bits less White's."""
    return popcount(row ^ half_of(1)) - 32


@cfunc
@inline
@nogil
@exceptval(check=False)
def cups(below: u64, row: u64, above: u64) -> u64:
    """Empty cells with three sides of a ring round them, and not the fourth."""
    walls: u64 = below & row & above
    floor: u64 = below & below << 1 & below >> 1
    roof: u64 = above & above << 1 & above >> 1
    return ~row & (walls << 1 & walls >> 1 & (floor ^ roof) | floor & roof & (walls << 1 ^ walls >> 1))


@cfunc
@inline
@nogil
@exceptval(check=False)
def measure_stones(board: BoardPtr, terms: IntPtr) -> i32:
    """Counts the terms that look at the whole board, and returns how many stones there are."""
    own = declare(Rows)
    span = declare(Rows)
    y: i32
    for y in range(FIRST, LAST + 1):
        own[y] = facing(board.stones, y)
        span[y] = facing(board.span, y)
    total: i32 = 0
    edges: u64 = 0  # a count in each half
    for y in range(FIRST + 1, LAST):
        below: u64 = own[y - 1]
        row: u64 = own[y]
        above: u64 = own[y + 1]
        if not row:
            continue
        ahead: i32 = lead(row)
        total += popcount(row)
        terms[STONES] += ahead
        terms[BACK_STONES] += ahead * (y == FIRST + 1)
        terms[MIDDLE_STONES] += ahead * (FIRST + 4 < y <= FIRST + 12)
        terms[FAR_STONES] += ahead * (y > FIRST + 12)
        edges += (row >> (FIRST + 1) & both(1)) + (row >> (LAST - 1) & both(1))
        terms[CENTRE_STONES] += lead(row & both(0xFF << (FIRST + 6)))
        terms[LONE_STONES] += lead(row & ~(widened(below | above) | row << 1 | row >> 1))
        terms[RANK_PAIRS] += lead(row & row << 1)
        terms[FILE_PAIRS] += lead(row & above)
        terms[DIAGONAL_PAIRS] += lead(row & (above << 1 | above >> 1))
        hollows: u64 = cups(below, row, above)
        if hollows:
            terms[CUPS] += lead(hollows)
        far: i32 = FIRST + LAST - y  # the same row, as the enemy counts it
        terms[ATTACKED_STONES] += lead(swapped(row) & widened(span[far - 1] | span[far] | span[far + 1]))
    for y in range(FIRST + 1, FIRST + 10):
        terms[HOME_REACH] += lead(span[y])
        terms[AWAY_REACH] += lead(span[y + 9])
    terms[EDGE_STONES] = cast(i32, edges & 255) - cast(i32, edges >> 32)
    return total


@cfunc
@inline
@nogil
@exceptval(check=False)
def measure_safety(board: BoardPtr, side: i32, columns: u64, terms: IntPtr) -> void:
    """Counts what shelters and besets a side's only ring. `columns` are files with two stones in line."""
    sign: i32 = 1 - 2 * side
    ring: i32 = board.rings[side][0]
    rank: i32 = LAST - (ring >> 5) if side else (ring >> 5) - FIRST
    terms[RING_RANK] += sign * (rank - 2)
    terms[RING_AT_BACK] += sign * (rank == 2)
    terms[RING_OFF_CENTRE] += sign * (magnitude(2 * (ring & 31) - FIRST - LAST) >> 1)
    shield: u64 = window(board.stones, side, ring)
    inner: i32 = popcount(shield & cast(u64, 0x3E3E3E3E3E00)) - 8
    terms[INNER_SHIELD] += sign * inner
    terms[OUTER_SHIELD] += sign * (popcount(shield) - 8 - inner)
    terms[INTRUDERS] += sign * popcount(window(board.stones, 1 - side, ring))
    near: i32 = popcount(window(board.span, 1 - side, ring))
    terms[NEAR_REACH] += sign * near
    terms[PRESSURE] += sign * (near * near >> 2)
    terms[BATTERIES] += sign * popcount(columns >> 32 * (1 - side) & files_near(ring, 2))
    approaches: u64 = ~window(board.cover, side, ring)  # centres that none of the side's stones would stop
    terms[OPEN_FRONT] += sign * popcount(approaches >> 48 * (1 - side) & 0x7F)
    terms[OPEN_FLANKS] += sign * popcount(approaches >> (8 if side else 24) & 0x414141)
    ahead: u64 = 0
    i: i32
    for i in range(2, 7):
        ahead |= board.stones[(ring >> 5) + sign * i]
    terms[OPEN_FILES] += sign * popcount(~ahead & files_near(ring, 1) << 32 * side)
    reached: u64 = 0
    for i in range(11):  # 11x11 cells, counted five rows at a time
        row: u64 = board.span[(ring >> 5) - 5 + i] >> 32 * (1 - side)
        reached = reached << 11 | row >> ((ring & 31) - 5) & 2047
        if i % 5 == 0:
            terms[WIDE_REACH] += sign * popcount(reached)
            reached = 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def measure_spare_rings(board: BoardPtr, side: i32, terms: IntPtr) -> void:
    sign: i32 = 1 - 2 * side
    one: i32 = board.rings[side][0]
    other: i32 = board.rings[side][board.ring_count[side] - 1]
    terms[SECOND_RING] += sign
    terms[THIRD_RING] += sign * (board.ring_count[side] > 2)
    terms[RINGS_APART] += sign * (magnitude((one & 31) - (other & 31)) > 4 or (other >> 5) - (one >> 5) > 4)


@cfunc
@nogil
@exceptval(check=False)
def measure(board: BoardPtr, turn: i32, terms: IntPtr) -> i32:
    """Counts each term, Black's less White's. Returns the phase: FULL_PHASE at 80 stones, 0 at 16."""
    counts = declare(Terms)  # a local array can stay in registers
    memset(counts, 0, sizeof(Terms))
    counts[TEMPO] = 1 - 2 * turn
    stones: i32 = measure_stones(board, counts)
    columns: u64 = 0
    i: i32
    for i in range(FIRST + 1, LAST - 1):
        columns |= board.stones[i] & board.stones[i + 1]
    for i in range(2):
        if board.ring_count[i] == 1:
            measure_safety(board, i, columns, counts)
        elif board.ring_count[i]:
            measure_spare_rings(board, i, counts)
    for i in range(TERM_COUNT):
        terms[i] = counts[i]
    return clamp(stones - 16, 0, FULL_PHASE)


@cfunc
@nogil
@exceptval(check=False)
def score(board: BoardPtr, turn: i32, weights: IntPtr) -> Score:
    """`weights` holds those for a full board, then those for an empty one."""
    terms = declare(Terms)
    phase: i32 = measure(board, turn, terms)
    full: i32 = 0
    empty: i32 = 0
    i: i32
    for i in range(TERM_COUNT):
        full += terms[i] * weights[i]
        empty += terms[i] * weights[TERM_COUNT + i]
    value: Score = clamp((full * phase + empty * (FULL_PHASE - phase)) // FULL_PHASE, -MAX_EVAL, MAX_EVAL)
    return -value if turn else value
