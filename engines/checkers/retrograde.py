"""Solves endings by working back from the end of the game.

A part of a slice is solved with its twin: the same pieces, with the other side to move. A move that leaves
the two is looked up. For DTM a part is the whole slice, and captures and crownings leave it. For DTZ it is
one placing of the men, and every zeroing move leaves it; an entry is twice the plies, plus one for a win.

While the work lasts, an odd entry is the quickest win found so far. An even entry is the slowest loss so far,
and holds only once no move is left `unsettled`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from math import comb

from cython import NULL, address, bint, cast, cclass, cfunc, declare, exceptval, final, nogil, p_char, void
from cython.cimports.libc.string import memchr
from cython.cimports.plyworks.engines.checkers.indexing import index_of, seek
from cython.cimports.plyworks.engines.checkers.movegen import advance, list_moves, turn_round
from cython.cimports.plyworks.engines.checkers.tables import EndgameTables
from cython.cimports.plyworks.engines.checkers.types import (
    DRAW,
    LOSS,
    NOT_IN_TABLE,
    QUIET_LIMIT,
    TABLE_DRAW,
    Board,
    BoardPtr,
    Cursor,
    MoveList,
    above,
    below,
    captured_by,
    crowns,
    end_of,
    is_zeroing,
    jumpers,
    vacant,
)
from cython.cimports.plyworks.engines.core.bits import U8Ptr, bit, i32, i64, lsb, u64
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import Move

from plyworks.engines.checkers.indexing import number_of
from plyworks.engines.checkers.slices import Material
from plyworks.engines.core.errors import RecordError

Progress = Callable[[int], object]  # hears of the positions done


@final
@cclass
class Part(Memory):
    def __init__(self, material: Material, table: bytearray, tables: EndgameTables, is_dtz: bool) -> None:
        self.table, self.tables, self.is_dtz = table, tables, is_dtz
        self.entries: U8Ptr = cast(U8Ptr, cast(p_char, table))
        self.first, self.size = 0, material.king_placings if is_dtz else material.size
        self.unsettled: U8Ptr = cast(U8Ptr, self.reserve(self.size))  # moves that are not yet known to lose
        self.longest = 0
        self.lacks_table = False
        self.cursor: Cursor
        self.cursor.number = number_of(material)

    @cfunc
    @nogil
    @exceptval(check=False)
    def learn(self, index: u64, entry: i32) -> void:
        """One of the position's moves earns this entry."""
        known: i32 = self.entries[index]
        if entry & 1:
            self.entries[index] = min(known, entry) if known & 1 else entry
        elif not known & 1:
            self.entries[index] = max(known, entry)
            self.unsettled[index - self.first] -= 1
        self.longest = max(self.longest, self.entries[index])

    @cfunc
    @nogil
    @exceptval(check=False)
    def look_up(self, board: BoardPtr, move: Move, twin: Part) -> i32:
        """The entry that a move earns by leaving. TABLE_DRAW if it stays."""
        played = declare(Board)
        after = declare(Board)
        changes_pieces: bint = captured_by(move) != 0 or crowns(end_of(move))
        if not is_zeroing(board, move) or not (self.is_dtz or changes_pieces):
            return TABLE_DRAW
        advance(board, move, address(played), address(after))
        if not changes_pieces:
            entry: i32 = twin.entries[index_of(address(after))]
            return entry if entry == TABLE_DRAW else 3 - (entry & 1)
        entry = self.tables.dtz.result(address(after)) if self.is_dtz else self.tables.probe(address(after))
        self.lacks_table |= entry == NOT_IN_TABLE
        if self.is_dtz:
            return TABLE_DRAW if entry == DRAW else 2 + (entry == LOSS)
        return min(entry + 1, TABLE_DRAW)

    @cfunc
    @nogil
    @exceptval(check=False)
    def seed(self, index: u64, twin: Part) -> void:
        """Counts a position's moves, and looks up those that leave."""
        moves = declare(MoveList)
        board: BoardPtr = address(self.cursor.board)
        is_used: bint = seek(address(self.cursor), index)
        count: i32 = list_moves(board, 0, moves) if is_used else 0
        self.unsettled[index - self.first] = count if is_used else 1
        i: i32
        for i in range(count):
            entry: i32 = self.look_up(board, moves[i], twin)
            if entry != TABLE_DRAW:
                self.learn(index, entry)
            if self.is_dtz and entry == 3:
                return

    @cfunc
    @nogil
    @exceptval(check=False)
    def step_back(self, played: BoardPtr, entry: i32) -> void:
        """Passes an entry to each position from which a plain step gives `played`."""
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
                    self.learn(index_of(address(before)), entry)
                starts &= starts - 1
            pieces ^= end

    @cfunc
    @nogil
    @exceptval(check=False)
    def spread(self, entry: i32, twin: Part) -> void:
        """Tells the twin of every position that is settled with this entry."""
        played = declare(Board)
        index: u64 = self.first
        while not self.is_dtz or twin.cursor.number >> 9:  # without a king, the twin has only zeroing moves
            found: U8Ptr = cast(U8Ptr, memchr(self.entries + index, entry, self.first + self.size - index))
            if found == NULL:
                return
            index = cast(u64, found) - cast(u64, self.entries)
            if entry & 1 or not self.unsettled[index - self.first]:
                seek(address(self.cursor), index)
                turn_round(address(self.cursor.board), address(played))
                twin.step_back(address(played), (entry + 2) ^ 1 if self.is_dtz else entry + 1)
            index += 1

    @cfunc
    @nogil
    @exceptval(check=False)
    def finish(self) -> void:
        index: u64
        for index in range(self.first, self.first + self.size):
            if self.unsettled[index - self.first] and not self.entries[index] & 1:
                self.entries[index] = TABLE_DRAW
        self.longest = 0


@cfunc
@nogil
@exceptval(check=False)
def work_back(part: Part, twin: Part) -> void:
    is_pair: bint = part.entries + part.first != twin.entries + twin.first
    if not is_pair and part is not twin:
        work_back(part, part)
        return
    index: u64
    for index in range(part.size):
        part.seed(part.first + index, twin)
        if is_pair:
            twin.seed(twin.first + index, part)
    entry: i32 = 0
    while entry <= min(max(part.longest, twin.longest), 2 * QUIET_LIMIT - 1 if part.is_dtz else TABLE_DRAW):
        part.spread(entry, twin)
        if is_pair:
            twin.spread(entry, part)
        entry += 1
    part.finish()
    twin.finish()


@cfunc
@nogil
@exceptval(check=False)
def solve_placings(part: Part, twin: Part, rank: u64, foe_placings: u64) -> void:
    """For one placing of the mover's men: those of the foe's, most advanced first."""
    turned = declare(Board)
    placing: u64
    for placing in range(rank * foe_placings, (rank + 1) * foe_placings):
        part.first = placing * part.size
        if seek(address(part.cursor), part.first):
            turn_round(address(part.cursor.board), address(turned))
            other: u64 = index_of(address(turned)) // twin.size
            twin.first = other * twin.size
            is_done: bint = other // foe_placings > rank or rank * foe_placings <= other < placing
            if not (is_done and part.entries == twin.entries):
                work_back(part, twin)


def solve(
    material: Material, tables: EndgameTables, is_dtz: bool, advanced: Progress
) -> dict[Material, bytearray]:
    """The entries of a slice and its twin. `tables` must have all that a capture or a crowning leads to."""
    found = {each: bytearray(each.size) for each in (material, material.swapped())}
    part: Part = Part(material, found[material], tables, is_dtz)
    twin: Part = Part(material.swapped(), found[material.swapped()], tables, is_dtz)
    ranks: i64 = comb(28, material.men) if is_dtz else 1
    foe_placings: u64 = comb(28, material.foe_men)
    rank: i64
    for rank in range(ranks - 1, -1, -1):
        with nogil:
            if part.is_dtz:
                solve_placings(part, twin, rank, foe_placings)
            else:
                work_back(part, twin)
        if part.lacks_table or twin.lacks_table:
            raise RecordError([*tables.dtz.faults, f"a table that {material.name} leads to is missing"][0])
        advanced(len(found) * material.size // ranks)
    return found


def tally(material: Material, tables: EndgameTables) -> Counter[int | None]:
    """How many positions of a slice end in each number of plies; None counts the draws."""
    cursor = declare(Cursor)
    cursor.number, cursor.is_used = number_of(material), False
    entries: bytes = tables.slices[material]
    counts = [0] * 256
    index: u64
    for index in range(cast(u64, len(entries))):
        counts[entries[index]] += seek(address(cursor), index)
    return +Counter({None if entry == TABLE_DRAW else entry: count for entry, count in enumerate(counts)})
