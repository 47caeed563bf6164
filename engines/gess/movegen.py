"""Finds every ring, piece and slide of both sides at once.

Only the leading edge of a footprint can meet a stone, so what stops a slide depends on the direction and not
on the piece. A piece's own leading stone stops whatever comes up behind it, so a target and a direction name
a move.
"""

from cython import cast, cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import U64Ptr, i32, lsb, u64
from cython.cimports.plyworks.engines.core.types import Move, MovePtr
from cython.cimports.plyworks.engines.gess.types import (
    FIRST,
    LAST,
    BoardPtr,
    Rows,
    Waves,
    half_of,
    ring_centres,
    step_of,
    swapped,
    widened,
)


@cfunc
@inline
@nogil
@exceptval(check=False)
def shifted(row: u64, files: i32) -> u64:
    return row << files if files >= 0 else row >> -files


@cfunc
@inline
@nogil
@exceptval(check=False)
def carry(wave: U64Ptr, starting: u64, centres: u64, free: u64, dx: i32) -> u64:
    """Takes the pieces of one direction on to the next row, and returns their centres there.

    `wave` holds those that have made one, two and three steps, and those with a centre stone.
    """
    wave[2] = shifted(wave[1] & free, dx)
    wave[1] = shifted(wave[0] & free, dx)
    wave[0] = shifted(starting, dx)
    wave[3] = shifted(wave[3] & free | starting & centres, dx)
    return wave[0] | wave[1] | wave[2] | wave[3]


@cfunc
@inline
@nogil
@exceptval(check=False)
def slide_over_rows(board: BoardPtr, pieces: U64Ptr, clear: U64Ptr, gaps: U64Ptr, dy: i32) -> void:
    """One sweep up or down the board, for the three directions that go that way."""
    waves = declare(Waves)
    i: i32
    for i in range(12):
        waves[i] = 0
    for i in range(19):
        y: i32 = FIRST + i if dy > 0 else LAST - i
        here: u64 = board.stones[y]
        ahead: u64 = board.stones[y + dy]
        straight: u64 = carry(waves, pieces[y] & ahead, here, clear[y + dy], 0)
        east: u64 = carry(waves + 4, pieces[y] & ahead >> 1, here, clear[y + dy] & gaps[y] >> 1, 1)
        west: u64 = carry(waves + 8, pieces[y] & ahead << 1, here, clear[y + dy] & gaps[y] << 1, -1)
        board.reach[2 - 2 * dy][y + dy] = straight
        board.reach[2 - dy][y + dy] = east
        board.reach[6 + dy][y + dy] = west


@cfunc
@inline
@nogil
@exceptval(check=False)
def slide_along_row(stones: u64, pieces: u64, free: u64, dx: i32) -> u64:
    starting: u64 = pieces & shifted(stones, -dx)
    near: u64 = shifted(starting, dx)
    far: u64 = shifted(starting & stones, dx)
    entry: u64 = shifted(free, dx)
    near |= entry & shifted(near, dx)
    near |= entry & shifted(near, dx)
    if dx > 0:  # a carry runs through the free cells
        return near | far | ((far & free) + free ^ free)
    i: i32
    for i in range(5):  # each round doubles the distance
        far |= entry & shifted(far, dx * (1 << i))
        entry &= shifted(entry, dx * (1 << i))
    return near | far


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_rings(board: BoardPtr) -> void:
    board.ring_count[0] = board.ring_count[1] = 0
    y: i32
    for y in range(FIRST + 2, LAST - 1):
        centres: u64 = ring_centres(board.stones[y - 1], board.stones[y], board.stones[y + 1])
        centres &= ~swapped(board.stones[y])
        while centres:
            side: i32 = lsb(centres) >> 5
            board.rings[side][board.ring_count[side]] = y * 32 + (lsb(centres) & 31)
            board.ring_count[side] += 1
            centres &= centres - 1


@cfunc
@nogil
@exceptval(check=False)
def survey(board: BoardPtr, area: U64Ptr) -> void:
    """Works out the rings and moves from the stones. Centres must stay within `area`."""
    pieces = declare(Rows)  # centres with no enemy stone in their footprint
    clear = declare(Rows)  # cells that are empty, with their left and right neighbours
    gaps = declare(Rows)  # the same with those above and below
    inside = declare(Rows)
    files: u64 = area[FIRST + 10]
    y: i32
    for y in range(FIRST - 1, LAST + 2):
        inside[y] = area[y]
    for y in range(FIRST - 1, LAST + 2):
        column: u64 = board.stones[y - 1] | board.stones[y] | board.stones[y + 1]
        board.cover[y] = widened(column)
        pieces[y] = inside[y] & ~swapped(widened(column))
        clear[y] = files & ~widened(board.stones[y] | swapped(board.stones[y]))
        gaps[y] = ~(column | swapped(column))
    for y in range(FIRST, LAST + 1):
        board.reach[2][y] = slide_along_row(board.stones[y], pieces[y], files & gaps[y] >> 1, 1)
        board.reach[6][y] = slide_along_row(board.stones[y], pieces[y], files & gaps[y] << 1, -1)
    slide_over_rows(board, pieces, clear, gaps, 1)
    slide_over_rows(board, pieces, clear, gaps, -1)
    find_rings(board)
    direction: i32
    for y in range(FIRST, LAST + 1):
        span: u64 = 0
        for direction in range(8):
            span |= board.reach[direction][y]
        board.span[y] = span & inside[y]


@cfunc
@nogil
@exceptval(check=False)
def move_to(board: BoardPtr, side: i32, target: i32, direction: i32) -> Move:
    """The move behind a bit of `reach`: its origin is one step behind the nearest stone on the way back."""
    step: i32 = step_of(direction, 32)
    leader: i32 = target
    while not board.stones[leader >> 5] >> (32 * side + (leader & 31)) & 1:
        leader -= step
    return cast(Move, target << 13 | direction << 10 | leader - step)


@cfunc
@nogil
@exceptval(check=False)
def row_moves(board: BoardPtr, side: i32, y: i32, wanted: u64, out: MovePtr) -> i32:
    """Lists the moves that end on the `wanted` bits of one row, given in the side's half."""
    wanted &= board.span[y] & half_of(side)
    count: i32 = 0
    pair: i32
    for pair in range(4 if wanted else 0):  # two directions share a word
        low: u64 = (board.reach[2 * pair][y] & wanted) >> 32 * side
        targets: u64 = low | (board.reach[2 * pair + 1][y] & wanted) << 32 * (1 - side)
        while targets:
            out[count] = move_to(board, side, y * 32 + (lsb(targets) & 31), 2 * pair + (lsb(targets) >> 5))
            count += 1
            targets &= targets - 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def list_moves(board: BoardPtr, side: i32, wanted: U64Ptr, out: MovePtr) -> i32:
    """Lists the moves that end on `wanted`, whose halves are swapped so that it can be the enemy's cover."""
    count: i32 = 0
    y: i32
    for y in range(FIRST, LAST + 1):
        count += row_moves(board, side, y, swapped(wanted[y]), out + count)
    return count
