"""What a move does to stones and rings, worked out without making it."""

from cython import bint, cast, cfunc, declare, exceptval, inline, nogil, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import U64Ptr, i32, popcount, u32, u64
from cython.cimports.plyworks.engines.core.types import NOISY, QUIET, CandidatePtr, Move, MovePtr
from cython.cimports.plyworks.engines.gess.movegen import row_moves
from cython.cimports.plyworks.engines.gess.types import (
    FIRST,
    FOOTPRINT,
    LAST,
    RING_IN_ORDER,
    STONE_ORDER,
    BoardPtr,
    Patches,
    RowMoves,
    Rows,
    both,
    direction_of,
    files_near,
    origin_of,
    overlap,
    patch,
    ring_centres,
    step_of,
    swapped,
    target_of,
    window,
)

# For each centre, the cells of its footprint on which a stone can stand.
ON_BOARD = declare(Patches)
EDGES = declare(Rows)  # by direction


def fill_tables() -> None:
    cells = declare(Rows)
    y: i32
    x: i32
    for y in range(32):
        cells[y] = 0x3FFFF << (FIRST + 1) if FIRST < y < LAST else 0
    for y in range(FIRST, LAST + 1):
        for x in range(FIRST, LAST + 1):
            ON_BOARD[y * 32 + x] = patch(cells, y * 32 + x)
    for x in range(8):
        EDGES[x] = both(FOOTPRINT & ~(cast(u64, FOOTPRINT) << 16 >> (16 + step_of(x, 8))))


fill_tables()


@cfunc
@nogil
@exceptval(check=False)
def move_stones(stones: U64Ptr, move: Move) -> bint:
    """Moves a piece, and tells whether any stone was removed."""
    origin: i32 = origin_of(move)
    target: i32 = target_of(move)
    piece: u64 = patch(stones, origin)
    landed: u64 = piece & both(ON_BOARD[target])
    i: i32
    for i in range(-1, 2):
        stones[(origin >> 5) + i] &= ~both(files_near(origin, 1))
    removed: bint = landed != piece or patch(stones, target) != 0
    for i in range(-1, 2):
        stones[(target >> 5) + i] &= ~both(files_near(target, 1))
        stones[(target >> 5) + i] |= (landed >> 8 * (i + 1) & both(7)) << ((target & 31) - 1)
    return removed


@cfunc
@inline
@nogil
@exceptval(check=False)
def leading_edge(move: Move) -> u64:
    """The cells of the target's patch that the last step newly covers: no others can hold a stone to take."""
    return EDGES[direction_of(move)]


@cfunc
@nogil
@exceptval(check=False)
def stone_gain(board: BoardPtr, side: i32, move: Move) -> i32:
    """Stones taken less stones lost."""
    covered: u64 = patch(board.stones, target_of(move)) & leading_edge(move)
    fallen: u64 = patch(board.stones, origin_of(move)) >> 32 * side & ~cast(u64, ON_BOARD[target_of(move)])
    lost: u64 = (covered >> 32 * side | fallen) & FOOTPRINT
    taken: u64 = covered >> 32 * (1 - side) & FOOTPRINT
    return popcount(taken << 32 | lost ^ FOOTPRINT) - 9


@cfunc
@nogil
@exceptval(check=False)
def rings_hit(board: BoardPtr, owner: i32, move: Move) -> i32:
    """How many of a side's rings the move lands on. An enemy's move breaks those, and can make it none."""
    count: i32 = 0
    i: i32
    for i in range(board.ring_count[owner]):
        count += overlap(board.rings[owner][i], target_of(move))
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def rings_untouched(board: BoardPtr, side: i32, move: Move) -> i32:
    count: i32 = 0
    i: i32
    for i in range(board.ring_count[side]):
        ring: i32 = board.rings[side][i]
        count += not (overlap(ring, origin_of(move)) | overlap(ring, target_of(move)))
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def rings_landed(board: BoardPtr, side: i32, move: Move) -> u64:
    """The mover's rings that overlap the piece once it has landed: bits of the 7x7 cells round the target."""
    origin: i32 = origin_of(move)
    target: i32 = target_of(move)
    lifted: u64 = both(files_near(origin, 1))
    cells: u64 = 0
    i: i32
    for i in range(7):
        y: i32 = (target >> 5) - 3 + i
        row: u64 = board.stones[y] & ~(lifted if cast(u32, y - (origin >> 5) + 1) <= 2 else 0)
        cells |= (row >> (32 * side + (target & 31) - 3) & 127) << 8 * i
    piece: u64 = patch(board.stones, origin) >> 32 * side & ON_BOARD[target]
    cells = cells & ~(cast(u64, FOOTPRINT) << 18) | piece << 18
    centres: u64 = ring_centres(cells << 8, cells, cells >> 8)
    if centres:  # eight stones round an enemy's are no ring
        centres &= ~window(board.stones, 1 - side, target) | cast(u64, FOOTPRINT) << 18
    return centres


@cfunc
@nogil
@exceptval(check=False)
def rings_after(board: BoardPtr, side: i32, move: Move) -> i32:
    """How many rings the mover will have."""
    return rings_untouched(board, side, move) + popcount(rings_landed(board, side, move))


@cfunc
@nogil
@exceptval(check=False)
def keeps_ring(board: BoardPtr, side: i32, move: Move) -> bint:
    return rings_untouched(board, side, move) != 0 or rings_landed(board, side, move) != 0


@cfunc
@nogil
@exceptval(check=False)
def ring_attacks(board: BoardPtr, side: i32, ring: i32, needed: i32, out: MovePtr, room: i32) -> i32:
    """Lists up to `room` moves that break this enemy ring, and `needed` in all, and keep the mover one."""
    moves = declare(RowMoves)
    wanted: u64 = files_near(ring, 2) << 32 * side
    found: i32 = 0
    y: i32
    i: i32
    for y in range((ring >> 5) - 2, (ring >> 5) + 3):
        for i in range(row_moves(board, side, y, wanted, moves) if board.span[y] & wanted else 0):
            if rings_hit(board, 1 - side, moves[i]) >= needed and keeps_ring(board, side, moves[i]):
                out[found] = moves[i]
                found += 1
                if found == room:
                    return found
    return found


@cfunc
@nogil
@exceptval(check=False)
def keep_parries(board: BoardPtr, side: i32, threat: Move, moves: MovePtr, count: i32) -> i32:
    """Drops the moves after which the threat certainly still wins, and counts the rest.

    A parry blocks the path, lands on the attacker, puts a ring out of its way, or costs it its own last ring.
    """
    path = declare(Rows)
    memset(path, 0, sizeof(Rows))
    centre: i32 = origin_of(threat)
    i: i32
    while centre != target_of(threat):
        for i in range(-1, 2):
            path[(centre >> 5) + i] |= both(files_near(centre, 1))
        centre += step_of(direction_of(threat), 32)
    fragile: bint = rings_untouched(board, 1 - side, threat) < board.ring_count[1 - side]
    kept: i32 = 0
    for i in range(count):
        move: Move = moves[i]
        target: i32 = target_of(move)
        if (
            patch(path, target) & patch(board.stones, origin_of(move))
            or overlap(target, origin_of(threat))
            or rings_landed(board, side, move)
            or (fragile and swapped(board.cover[target >> 5]) >> (32 * side + (target & 31)) & 1)
        ):
            moves[kept] = move
            kept += 1
    return kept


@cfunc
@nogil
@exceptval(check=False)
def describe(board: BoardPtr, side: i32, move: Move, out: CandidatePtr) -> i32:
    """Fills in a candidate and returns its kind. A noisy move wins stones or breaks an enemy ring."""
    target: i32 = target_of(move)
    gain: i32 = 0
    if patch(board.stones, target) & leading_edge(move) or ON_BOARD[target] != FOOTPRINT:
        gain = stone_gain(board, side, move) + RING_IN_ORDER * rings_hit(board, 1 - side, move)
    noisy: bint = gain > 0
    out.move = move
    out.order = STONE_ORDER * gain
    out.index = (move >> 10) * 4 + 2 * noisy + side
    out.continuation_index = ((target >> 5) - FIRST) * 20 + (target & 31) - FIRST
    return NOISY if noisy else QUIET


@cfunc
@nogil
@exceptval(check=False)
def candidates(board: BoardPtr, side: i32, kind: i32, moves: MovePtr, count: i32, out: CandidatePtr) -> i32:
    """Lists the moves of one kind that keep a ring."""
    kept: i32 = 0
    i: i32
    for i in range(count):
        if keeps_ring(board, side, moves[i]):
            kept += describe(board, side, moves[i], out + kept) == kind
    return kept
