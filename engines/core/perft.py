"""Counts move sequences, to check and time a move generator."""

from collections.abc import Iterator

from cython import cast, cfunc, exceptval, nogil, sizeof
from cython.cimports.plyworks.engines.core.bits import i32, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import MAX_GAME_PLY, MAX_PLY, Move, MovePtr

from plyworks.engines.core.errors import InputError


@cfunc
@nogil
@exceptval(check=False)
def count_leaves(game: Game, depth: i32, moves: MovePtr, clock: Clock) -> u64:
    if depth <= 1:
        return game.count_moves() if depth else 1
    if clock.stopped:
        return 0
    count: i32 = game.legal_moves(moves)
    total: u64 = 0
    i: i32
    for i in range(count):
        game.make(moves[i])
        total += count_leaves(game, depth - 1, moves + count, clock)
        game.unmake(moves[i])
    return total


def count_after(game: Game, move: Move, depth: i32, clock: Clock) -> int:
    memory: Memory = Memory()
    moves: MovePtr = cast(MovePtr, memory.reserve(depth * game.max_moves * sizeof(Move)))
    total: u64
    with nogil:
        game.make(move)
        total = count_leaves(game, depth - 1, moves, clock)
        game.unmake(move)
    return total


def divide(game: Game, depth: int, clock: Clock) -> Iterator[tuple[int, int]]:
    """Each legal move, with the sequences of `depth` moves that start with it. Ends early when stopped."""
    deepest = (MAX_PLY - MAX_GAME_PLY) // 8
    if depth not in range(1, deepest + 1):
        raise InputError(f"perft depth must be from 1 to {deepest}")
    for move in game.moves():
        total = count_after(game, move, depth, clock)
        if clock.stopped:
            return
        yield move, total


def perft(game: Game, depth: int) -> int:
    return sum([total for _, total in divide(game, depth, Clock())])
