"""Endgame tables in memory.

A slice has a byte a position: the plies to the end under best play, with no draw rule. Its DTZ is the plies
to the next zeroing move (a capture or a man's move) or to the end, under the 40-move rule. Only wins have a
byte of DTZ, in the slice's order; a loss is worked out from its moves.
"""

from __future__ import annotations

from cython import address, bint, cast, cclass, cfunc, declare, exceptval, inline, nogil, sizeof
from cython.cimports.plyworks.engines.checkers.indexing import index_of, slice_of
from cython.cimports.plyworks.engines.checkers.movegen import advance, list_moves
from cython.cimports.plyworks.engines.checkers.types import (
    NOT_IN_TABLE,
    QUIET_LIMIT,
    Board,
    BoardPtr,
    MoveList,
    is_win,
    is_zeroing,
    jumpers,
)
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U64Ptr, i32, popcount, u64
from cython.cimports.plyworks.engines.core.memory import Memory

from plyworks.engines.checkers.indexing import number_of
from plyworks.engines.checkers.slices import MOST_PIECES, Material

BLOCK = declare(u64, 256)  # positions that share one count of the wins before them


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_wins(entries: U8Ptr, start: u64, stop: u64) -> u64:
    wins: i32 = 0
    index: u64
    for index in range(start, stop):
        wins += is_win(entries[index])
    return wins


def wins_in(entries: bytes) -> int:
    """The size of a slice's DTZ."""
    return count_wins(cast(U8Ptr, entries), 0, len(entries))


@cfunc
@nogil
@exceptval(check=False)
def zeroes_at_once(board: BoardPtr, plies: i32) -> bint:
    """Whether DTZ is 1 with no need to store it: every move is zeroing, and the end is within the count."""
    return plies <= QUIET_LIMIT and (not board.own & board.kings or jumpers(board) != 0)


@cclass
class EndgameTables(Memory):
    def __init__(self) -> None:
        self.most_pieces = 0
        self.slices: dict[Material, bytes] = {}
        self.dtz: dict[Material, bytes] = {}
        self.addresses: U64Ptr = cast(U64Ptr, self.reserve(3 * 8**4 * sizeof(u64)))
        self.dtz_addresses: U64Ptr = self.addresses + 8**4
        self.rank_addresses: U64Ptr = self.dtz_addresses + 8**4

    def add(self, material: Material, entries: bytes) -> None:
        if min(material) < 0 or sum(material) > MOST_PIECES or len(entries) != material.size:
            raise ValueError(f"not a table of {material.name}")
        kept: bytes = self.slices.setdefault(material, entries)
        self.addresses[number_of(material)] = cast(u64, cast(U8Ptr, kept))
        self.most_pieces = max(self.most_pieces, sum(material))

    def add_dtz(self, material: Material, distances: bytes) -> None:
        """Gives a slice that is already here its DTZ. No search may be running."""
        entries: bytes = self.slices[material]
        size: u64 = len(entries)
        ranks: U64Ptr = cast(U64Ptr, self.reserve((size // BLOCK + 2) * sizeof(u64)))
        block: u64
        for block in range(size // BLOCK + 1):
            stop: u64 = min((block + 1) * BLOCK, size)
            ranks[block + 1] = ranks[block] + count_wins(cast(U8Ptr, entries), block * BLOCK, stop)
        if ranks[size // BLOCK + 1] != cast(u64, len(distances)):
            raise ValueError(f"not the DTZ of {material.name}")
        self.dtz[material] = distances
        self.rank_addresses[number_of(material)] = cast(u64, ranks)
        self.dtz_addresses[number_of(material)] = cast(u64, cast(U8Ptr, distances))

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe(self, board: BoardPtr) -> i32:
        """The position's entry, or NOT_IN_TABLE."""
        if not board.own:
            return 0
        if popcount(board.own | board.foe) > self.most_pieces:
            return NOT_IN_TABLE
        entries: U8Ptr = cast(U8Ptr, self.addresses[slice_of(board)])
        return entries[index_of(board)] if entries else NOT_IN_TABLE

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe_dtz(self, board: BoardPtr, plies: i32) -> i32:
        """The DTZ of a win or loss in so many plies, or NOT_IN_TABLE. Over QUIET_LIMIT it is always drawn."""
        if plies <= 1:
            return plies
        if plies & 1:
            return self.stored_dtz(board)
        return 1 if zeroes_at_once(board, plies) else self.longest_defence(board)

    @cfunc
    @nogil
    @exceptval(check=False)
    def stored_dtz(self, board: BoardPtr) -> i32:
        number: i32 = slice_of(board)
        entries: U8Ptr = cast(U8Ptr, self.addresses[number])
        index: u64 = index_of(board)
        if zeroes_at_once(board, entries[index]):
            return 1
        distances: U8Ptr = cast(U8Ptr, self.dtz_addresses[number])
        if not distances:
            return NOT_IN_TABLE
        before: u64 = cast(U64Ptr, self.rank_addresses[number])[index // BLOCK]
        return distances[before + count_wins(entries, index - index % BLOCK, index)]

    @cfunc
    @nogil
    @exceptval(check=False)
    def longest_defence(self, board: BoardPtr) -> i32:
        moves = declare(MoveList)
        played = declare(Board)
        after = declare(Board)
        longest: i32 = 1
        i: i32
        for i in range(list_moves(board, 0, moves)):
            advance(board, moves[i], address(played), address(after))
            plies: i32 = self.probe(address(after))
            if not is_win(plies):
                return NOT_IN_TABLE
            if plies > QUIET_LIMIT or not is_zeroing(board, moves[i]):
                dtz: i32 = self.stored_dtz(address(after))
                if dtz >= NOT_IN_TABLE:
                    return dtz
                longest = longest if is_zeroing(board, moves[i]) else max(longest, dtz + 1)
        return longest
