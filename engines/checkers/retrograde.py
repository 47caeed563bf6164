"""Builds endgame tables by working back from the end of the game.

A slice is solved together with its twin, the same pieces with the other side to move. Captures and crownings
leave the pair, for tables that are already built. While the work lasts, an odd entry is the quickest win
found so far. An even entry is the slowest loss so far, and holds only once no move is left `unsettled`.

DTZ is found in the same way once the pair is built. Every zeroing move then ends the line, and as its length
no longer tells who wins, an entry is twice the plies, plus one for a win.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from cython import NULL, address, bint, cast, cclass, cfunc, declare, exceptval, final, nogil, sizeof, void
from cython.cimports.libc.string import memchr
from cython.cimports.plyworks.engines.checkers.indexing import board_at, index_of
from cython.cimports.plyworks.engines.checkers.movegen import advance, list_moves, turn_round
from cython.cimports.plyworks.engines.checkers.tables import EndgameTables, zeroes_at_once
from cython.cimports.plyworks.engines.checkers.types import (
    MAX_MOVES,
    NOT_IN_TABLE,
    QUIET_LIMIT,
    TABLE_DRAW,
    Board,
    BoardPtr,
    above,
    below,
    captured_by,
    crowns,
    end_of,
    is_win,
    is_zeroing,
    jumpers,
    vacant,
)
from cython.cimports.plyworks.engines.core.bits import U8Ptr, bit, i32, lsb, u64
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import Move, MovePtr

from plyworks.engines.checkers.indexing import number_of
from plyworks.engines.checkers.slices import Material
from plyworks.engines.checkers.tables import wins_in

CHUNK = 1 << 20  # positions between two looks at the outside world
WITHIN_COUNT = bytes(range(QUIET_LIMIT))
Progress = Callable[[float], object]


@final
@cclass
class Slice(Memory):
    number = declare(i32)
    size = declare(u64)
    entries = declare(U8Ptr)
    unsettled = declare(U8Ptr)  # for each position, the moves that are not yet known to lose
    longest = declare(i32)
    moves = declare(MovePtr)
    is_dtz = declare(bint)

    def __init__(self, material: Material, is_dtz: bool) -> None:
        self.is_dtz = is_dtz
        self.number = number_of(material)
        self.size = material.size
        self.entries = cast(U8Ptr, self.reserve(self.size))
        self.unsettled = cast(U8Ptr, self.reserve(self.size))
        self.moves = cast(MovePtr, self.reserve(MAX_MOVES * sizeof(Move)))

    @cfunc
    @nogil
    @exceptval(check=False)
    def learn(self, index: u64, plies: i32) -> void:
        """One of the position's moves ends the game in this many plies."""
        known: i32 = self.entries[index]
        if plies & 1:
            self.entries[index] = min(known, plies) if known & 1 else plies
        elif not known & 1:
            self.entries[index] = max(known, plies)
            self.unsettled[index] -= 1
        self.longest = max(self.longest, self.entries[index])

    @cfunc
    def leaves(self, board: BoardPtr, move: Move) -> bint:
        """Whether the move's result is looked up, and not worked back to."""
        return is_zeroing(board, move) and (self.is_dtz or captured_by(move) != 0 or crowns(end_of(move)))

    @cfunc
    def look_up(self, after: BoardPtr, tables: EndgameTables) -> i32:
        """The entry that a move to this position earns."""
        plies: i32 = tables.probe(after)
        dtz: i32 = 0
        if self.is_dtz and QUIET_LIMIT < plies < NOT_IN_TABLE:
            dtz = tables.probe_dtz(after, plies)
        if plies == NOT_IN_TABLE or dtz == NOT_IN_TABLE:
            raise ValueError("a table that this one leads to is missing")
        if plies == TABLE_DRAW or dtz > QUIET_LIMIT:
            return TABLE_DRAW
        return 3 - (plies & 1) if self.is_dtz else plies + 1

    @cfunc
    def seed(self, index: u64, tables: EndgameTables) -> void:
        """Counts a position's moves, and looks up those that leave."""
        board = declare(Board)
        played = declare(Board)
        after = declare(Board)
        if not board_at(self.number, index, address(board)):
            self.unsettled[index] = 1
            return
        count: i32 = list_moves(address(board), 0, self.moves)
        self.unsettled[index] = count
        i: i32
        for i in range(count):
            move: Move = self.moves[i]
            if self.leaves(address(board), move):
                advance(address(board), move, address(played), address(after))
                entry: i32 = self.look_up(address(after), tables)
                if entry != TABLE_DRAW:
                    self.learn(index, entry)

    @cfunc
    @nogil
    @exceptval(check=False)
    def step_back(self, played: BoardPtr, plies: i32) -> void:
        """Passes a result to each position from which a plain step gives `played`."""
        before = declare(Board)
        pieces: u64 = played.own & played.kings if self.is_dtz else played.own
        before.foe = played.foe
        while pieces:
            end: u64 = bit(lsb(pieces))
            starts: u64 = vacant(played) & (below(end) | above(end & played.kings))
            while starts:
                step: u64 = end | bit(lsb(starts))
                before.own = played.own ^ step
                before.kings = played.kings ^ step if played.kings & end else played.kings
                if not jumpers(address(before)):
                    self.learn(index_of(address(before)), plies)
                starts &= starts - 1
            pieces ^= end

    @cfunc
    def spread(self, plies: i32, twin: Slice) -> u64:
        """Tells the twin of every position that ends in exactly this many plies, and counts them."""
        board = declare(Board)
        played = declare(Board)
        settled: u64 = 0
        index: u64 = 0
        while True:
            found: U8Ptr = cast(U8Ptr, memchr(self.entries + index, plies, self.size - index))
            if found == NULL:
                return settled
            index = cast(u64, found) - cast(u64, self.entries)
            if plies & 1 or not self.unsettled[index]:
                board_at(self.number, index, address(board))
                turn_round(address(board), address(played))
                twin.step_back(address(played), (plies + 2) ^ 1 if self.is_dtz else plies + 1)
                settled += 1
            index += 1

    @cfunc
    def finish(self) -> bytes:
        index: u64
        for index in range(self.size):
            if self.unsettled[index] and not self.entries[index] & 1:
                self.entries[index] = TABLE_DRAW
        return cast(bytes, self.entries[: self.size])  # type: ignore[index]

    @cfunc
    def finish_dtz(self, ends: bytes) -> bytes:
        """A byte for each win in `ends`. One that is never read repeats the last, to compress well."""
        board = declare(Board)
        plies: U8Ptr = cast(U8Ptr, ends)
        last: i32 = 1
        count: u64 = 0
        index: u64
        for index in range(self.size):
            if is_win(plies[index]):
                board_at(self.number, index, address(board))
                if not zeroes_at_once(address(board), plies[index]):
                    last = self.entries[index] >> 1 if self.entries[index] & 1 else TABLE_DRAW
                self.entries[count] = last
                count += 1
        return cast(bytes, self.entries[:count])  # type: ignore[index]


def work_back(
    material: Material, tables: EndgameTables, is_dtz: bool, advanced: Progress
) -> dict[Material, Slice]:
    pair = {each: Slice(each, is_dtz) for each in (material, material.swapped())}
    last: i32 = 2 * QUIET_LIMIT - 1 if is_dtz else TABLE_DRAW
    part: Slice
    index: u64
    for each, part in pair.items():
        for start in range(0, each.size, CHUNK):
            stop: u64 = min(start + CHUNK, each.size)
            for index in range(cast(u64, start), stop):
                part.seed(index, tables)
            advanced((stop - start) / 4)
    plies: i32 = 0
    settled: u64 = 0
    while plies <= min(last, max([cast(Slice, other).longest for other in pair.values()])):
        for each, part in pair.items():
            count: u64 = part.spread(plies, pair[each.swapped()])
            settled += count
            advanced(count * 3 / 4)
        plies += 1
    advanced((sum([each.size for each in pair]) - settled) * 3 / 4)
    return pair


def solve(material: Material, tables: EndgameTables, advanced: Progress) -> dict[Material, bytes]:
    """The tables of a slice and its twin. `advanced` hears of the work done, which adds up to their sizes."""
    pair = work_back(material, tables, False, advanced)
    return {each: cast(Slice, pair[each]).finish() for each in pair}


def solve_dtz(material: Material, tables: EndgameTables, advanced: Progress) -> dict[Material, bytes]:
    """The DTZ of a slice and its twin, which are in `tables` with all that is within two moves of them.

    A man's step stays in the pair, so its result is not known beforehand. The first pass takes it that the
    count spoils no win there. If it finds otherwise, passes follow until nothing changes.
    """
    found = {each: b"\1" * wins_in(tables.slices[each]) for each in (material, material.swapped())}
    while True:
        assumed = found
        for each in assumed:
            tables.add_dtz(each, assumed[each])
        pair = work_back(material, tables, True, advanced)
        found = {each: cast(Slice, pair[each]).finish_dtz(tables.slices[each]) for each in pair}
        if found == assumed or not b"".join(found.values()).translate(None, WITHIN_COUNT):
            return found
        advanced = ignore


def ignore(_work: float) -> None:
    """Further passes do not move the progress bar."""


def tally(material: Material, tables: EndgameTables) -> Counter[int | None]:
    """How many positions of a slice end in each number of plies; None counts the draws."""
    board = declare(Board)
    number: i32 = number_of(material)
    entries: bytes = tables.slices[material]
    counts = [0] * 256
    index: u64
    for index in range(cast(u64, len(entries))):
        counts[entries[index]] += board_at(number, index, address(board))
    return +Counter({None if entry == TABLE_DRAW else entry: count for entry, count in enumerate(counts)})
