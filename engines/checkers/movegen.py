"""Lists and plays moves. Everything is written once, for the side whose men move up."""

from __future__ import annotations

from cython import bint, cast, cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.checkers.types import (
    CAPTURE_SHIFT,
    END_SHIFT,
    LAST_BIT,
    ROUTE_SHIFT,
    SIDE_SHIFT,
    BoardPtr,
    Reversals,
    captured_by,
    crowns,
    end_of,
    jumpers,
    start_of,
    vacant,
)
from cython.cimports.plyworks.engines.core.bits import bit, i32, lsb, popcount, u64
from cython.cimports.plyworks.engines.core.types import Move, MovePtr

REVERSED = declare(Reversals)  # nine bits in reverse order
for pattern in range(1, 512):
    REVERSED[pattern] = REVERSED[pattern >> 1] >> 1 | (pattern & 1) << 8


@cfunc
@inline
@nogil
@exceptval(check=False)
def reverse(squares: u64) -> u64:
    low: u64 = REVERSED[squares & 511] << 26 | REVERSED[squares >> 9 & 511] << 17
    return low | REVERSED[squares >> 18 & 511] << 8 | REVERSED[squares >> 27] >> 1


@cfunc
@nogil
@exceptval(check=False)
def turn_round(board: BoardPtr, out: BoardPtr) -> void:
    """The other side's view."""
    out.own = reverse(board.foe)
    out.foe = reverse(board.own)
    out.kings = reverse(board.kings) if board.kings else 0


@cfunc
@nogil
@exceptval(check=False)
def advance(board: BoardPtr, move: Move, movers_view: BoardPtr, next_view: BoardPtr) -> void:
    """The board after a move, as each side sees it."""
    start: u64 = bit(start_of(move))
    end: u64 = bit(end_of(move))
    king: u64 = end if board.kings & start or crowns(end_of(move)) else 0
    movers_view.own = board.own ^ start | end
    movers_view.foe = board.foe ^ captured_by(move)
    movers_view.kings = board.kings & ~(start | captured_by(move)) | king
    turn_round(movers_view, next_view)


@cfunc
@inline
@nogil
@exceptval(check=False)
def offset(direction: i32) -> i32:
    """Directions 0 and 1 lead up, 2 and 3 down."""
    return 4 + direction if direction < 2 else -2 - direction


@cfunc
@nogil
@exceptval(check=False)
def follow_jumps(move: Move, at: i32, jumps: i32, foe: u64, empty: u64, king: bint, out: MovePtr) -> i32:
    """Lists every way to finish a capture that has reached `at`. A man stops at the far row."""
    count: i32 = 0
    direction: i32
    for direction in range(4 if king else 2):
        over: i32 = at + offset(direction)
        land: i32 = over + offset(direction)
        if land >= 0 and foe >> over & empty >> land & 1:
            route: Move = cast(Move, direction) << ROUTE_SHIFT + 2 * jumps
            longer: Move = move | bit(over) << CAPTURE_SHIFT | route
            count += follow_jumps(longer, land, jumps + 1, foe ^ bit(over), empty, king, out + count)
    if count:
        return count
    out[0] = move | at << END_SHIFT
    return 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_steps(pieces: u64, step: i32, side: Move, out: MovePtr, count: i32) -> i32:
    while pieces:
        start: i32 = lsb(pieces)
        out[count] = side | start | (start + step) << END_SHIFT
        count += 1
        pieces &= pieces - 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def list_moves(board: BoardPtr, side: i32, out: MovePtr) -> i32:
    """The captures if there are any, else the steps."""
    empty: u64 = vacant(board)
    pieces: u64 = jumpers(board)
    mark: Move = cast(Move, side) << SIDE_SHIFT
    count: i32 = 0
    if not pieces:
        count = add_steps(board.own & empty >> 4, 4, mark, out, count)
        count = add_steps(board.own & empty >> 5, 5, mark, out, count)
        count = add_steps(board.own & board.kings & empty << 4, -4, mark, out, count)
        return add_steps(board.own & board.kings & empty << 5, -5, mark, out, count)
    while pieces:
        start: i32 = lsb(pieces)
        king: bint = board.kings & bit(start) != 0
        count += follow_jumps(mark | start, start, 0, board.foe, empty | bit(start), king, out + count)
        pieces &= pieces - 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def count_steps(board: BoardPtr) -> i32:
    empty: u64 = vacant(board)
    kings: u64 = board.own & board.kings
    count: i32 = popcount(board.own & empty >> 4) + popcount(board.own & empty >> 5)
    return count + popcount(kings & empty << 4) + popcount(kings & empty << 5) if kings else count


# Squares as people number them, 1 to 32


def bit_of(square: i32) -> i32:
    """A square's bit in Black's view."""
    return square - 1 + (square - 1) // 8


def path(move: Move) -> list[int]:
    """The squares on which the moving piece stands, from first to last."""
    bits = [start_of(move)]
    jump: i32
    for jump in range(popcount(captured_by(move))):
        bits.append(bits[jump] + 2 * offset(move >> ROUTE_SHIFT + 2 * jump & 3))
    return squares_of(move, bits if captured_by(move) else [*bits, end_of(move)])


def captures(move: Move) -> list[int]:
    """The squares of the captured pieces, in rising order."""
    return sorted(squares_of(move, [index for index in range(LAST_BIT) if captured_by(move) & bit(index)]))


def squares_of(move: Move, bits: list[int]) -> list[int]:
    squares = [index + 1 - index // 9 for index in bits]
    return [33 - square for square in squares] if move >> SIDE_SHIFT & 1 else squares
