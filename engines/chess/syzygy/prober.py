"""WDL and DTZ of a position. Tables know no en passant, and may hold anything where a capture is best."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cython import (
    NULL,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    gil,
    inline,
    nogil,
    sizeof,
    void,
)
from cython.cimports.plyworks.engines.chess.makemove import make_move
from cython.cimports.plyworks.engines.chess.movegen import list_moves
from cython.cimports.plyworks.engines.chess.rules import ChessRules
from cython.cimports.plyworks.engines.chess.squares import flag_of, origin_of, rank_mask, target_of
from cython.cimports.plyworks.engines.chess.syzygy.decoding import stored_distance, stored_value
from cython.cimports.plyworks.engines.chess.syzygy.file import TableFile
from cython.cimports.plyworks.engines.chess.syzygy.indexing import (
    leading_file,
    material_index,
    position_index,
)
from cython.cimports.plyworks.engines.chess.syzygy.types import (
    BLACK_TO_MOVE,
    DRAW,
    FAILED,
    LOSS,
    MATERIALS,
    MAX_PIECES,
    OTHER_SIDE,
    WIN,
    MoveList,
    Slot,
    SlotPtr,
    SubtablePtr,
    TablePtr,
)
from cython.cimports.plyworks.engines.chess.types import (
    EMPTY,
    EN_PASSANT,
    FIFTY_MOVES,
    PAWN,
    Position,
    PositionPtr,
)
from cython.cimports.plyworks.engines.core.bits import i32, magnitude, popcount, u64
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import NOISY, QUIET, Move, MovePtr

from plyworks.engines.chess.diagram import PIECES

if TYPE_CHECKING:
    from plyworks.engines.chess.syzygy.tablebase import Tablebase


@cfunc
@inline
@nogil
@exceptval(check=False)
def all_moves(p: PositionPtr, out: MovePtr) -> i32:
    return list_moves(p, NOISY + QUIET, p.sides[p.turn], out)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_capture(p: PositionPtr, move: Move) -> bint:
    return p.board[target_of(move)] != EMPTY or flag_of(move) == EN_PASSANT


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_zeroing(p: PositionPtr, move: Move) -> bint:
    return is_capture(p, move) or p.board[origin_of(move)] >> 1 == PAWN


@cfunc
@inline
@nogil
@exceptval(check=False)
def play(p: PositionPtr, move: Move, child: PositionPtr) -> PositionPtr:
    child[0] = p[0]
    make_move(child, move)
    return child


@cfunc
@inline
@nogil
@exceptval(check=False)
def zeroing_distance(wdl: i32) -> i32:
    return 1 if magnitude(wdl) == WIN else FIFTY_MOVES + 1


@final
@cclass
class Prober(Memory):
    """For one thread. It takes the GIL only to fetch a table for the first time, or to drop one."""

    def __init__(self, tablebase: Tablebase, max_pieces: i32 = MAX_PIECES) -> None:
        self.hits = 0
        self.tablebase = tablebase
        self.max_pieces = min(max_pieces, tablebase.max_pieces)
        self.slots: SlotPtr = cast(SlotPtr, self.reserve(2 * MATERIALS * sizeof(Slot)))
        self.files: dict[int, tuple[str, TableFile]] = {}  # by slot; they keep the mappings alive

    def copy(self) -> Prober:
        return Prober(self.tablebase, self.max_pieces)

    def wdl(self, game: ChessRules) -> int | None:
        """From -2 to 2, as if the half-move clock were 0. None if the tables lack the position."""
        with nogil:
            wdl: i32 = self.probe_wdl(game.p)
        return None if wdl == FAILED else wdl

    def dtz(self, game: ChessRules) -> int | None:
        """Plies to a capture, pawn move or mate: negative for a loss, 0 for a draw. It may be one short."""
        with nogil:
            dtz: i32 = self.probe_dtz(game.p)
        return None if dtz == FAILED else dtz

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe_wdl(self, p: PositionPtr) -> i32:
        if popcount(p.sides[0] | p.sides[1]) > self.max_pieces or p.castling:
            return FAILED
        wdl: i32 = self.search_captures(p, LOSS, WIN)
        self.hits += wdl != FAILED
        return wdl

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe_dtz(self, p: PositionPtr) -> i32:
        wdl: i32 = self.probe_wdl(p)
        if wdl == FAILED or not wdl:
            return wdl
        plies: i32 = self.distance(p, wdl, True)
        return plies if wdl > 0 or plies == FAILED else -plies

    @cfunc
    @nogil
    @exceptval(check=False)
    def search_captures(self, p: PositionPtr, alpha: i32, beta: i32) -> i32:
        """WDL by alpha-beta: the better of the captures and the stored value."""
        moves = declare(MoveList)
        child = declare(Position)
        count: i32 = list_moves(p, NOISY, p.sides[p.turn], moves)
        promoting: u64 = p.kinds[PAWN] & p.sides[p.turn] & rank_mask(1 if p.turn else 6)
        if promoting:  # under-promotions are listed as quiet, even if they capture
            count += list_moves(p, QUIET, promoting, cast(MovePtr, moves) + count)
        captures: i32 = 0
        value: i32
        i: i32
        for i in range(count):
            if is_capture(p, moves[i]):
                captures += 1
                value = self.search_captures(play(p, moves[i], address(child)), -beta, -alpha)
                if value == FAILED:
                    return FAILED
                alpha = max(alpha, -value)
                if alpha >= beta:
                    return alpha
        if p.en_passant and captures == all_moves(p, NULL):  # the table may see a stalemate
            return alpha
        return max(alpha, self.look_up(p, False, DRAW))

    @cfunc
    @nogil
    @exceptval(check=False)
    def distance(self, p: PositionPtr, wdl: i32, may_search: bint) -> i32:
        """DTZ without its sign, for a position that is not drawn."""
        is_best: i32 = self.zeroing_is_best(p, wdl)
        if is_best:
            return FAILED if is_best == FAILED else zeroing_distance(wdl)
        plies: i32 = self.look_up(p, True, wdl)
        if plies != OTHER_SIDE:
            return plies
        return self.search_distance(p, wdl) if may_search else self.drop(2 * material_index(p) + 1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def zeroing_is_best(self, p: PositionPtr, wdl: i32) -> i32:
        """1 if a zeroing move keeps a win, or a loser has nothing as good as en passant; or 0, or FAILED."""
        moves = declare(MoveList)
        child = declare(Position)
        value: i32
        i: i32
        if wdl < 0 and p.en_passant:
            child = p[0]
            child.en_passant = 0
            value = self.search_captures(address(child), LOSS, WIN)
            return FAILED if value == FAILED else value < wdl or not all_moves(address(child), NULL)
        for i in range(all_moves(p, moves) if wdl > 0 else 0):
            if is_zeroing(p, moves[i]):
                value = self.search_captures(play(p, moves[i], address(child)), -wdl, 1 - wdl)
                if value == FAILED or value <= -wdl:
                    return FAILED if value == FAILED else 1
        return 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def search_distance(self, p: PositionPtr, wdl: i32) -> i32:
        """A DTZ table holds one side to move. The other looks one ply ahead."""
        moves = declare(MoveList)
        child = declare(Position)
        best: i32 = FAILED if wdl > 0 else zeroing_distance(wdl)
        i: i32
        for i in range(all_moves(p, moves)):
            if is_zeroing(p, moves[i]):
                continue
            reply: i32 = self.search_captures(play(p, moves[i], address(child)), LOSS, WIN)
            if reply == FAILED:
                return FAILED
            if reply * wdl >= 0:
                continue
            if child.checkers and not all_moves(address(child), NULL):
                return 1
            plies: i32 = self.distance(address(child), reply, False)
            if plies == FAILED:
                return FAILED
            best = min(best, plies + 1) if wdl > 0 else max(best, plies + 1)
        return self.drop(2 * material_index(p)) if best == FAILED else best  # a win needs a winning move

    @cfunc
    @nogil
    @exceptval(check=False)
    def look_up(self, p: PositionPtr, is_dtz: bint, wdl: i32) -> i32:
        """What the position's own table holds. DTZ needs the position's `wdl`, and may give OTHER_SIDE."""
        if popcount(p.sides[0] | p.sides[1]) == 2:
            return DRAW
        number: i32 = 2 * material_index(p) + is_dtz
        if not self.slots[number].is_known:
            with gil:
                self.fill_slot(number, p)
        table: TablePtr = self.slots[number].table
        if not table:
            return FAILED
        swap: i32 = p.turn if table.is_symmetric else self.slots[number].swaps_colours
        side: i32 = p.turn ^ swap
        subtable: SubtablePtr = address(table.subtables[leading_file(table, p, swap)][0 if is_dtz else side])
        if is_dtz and not table.is_symmetric and subtable.flags & BLACK_TO_MOVE != side:
            return OTHER_SIDE
        value: i32 = stored_value(subtable, position_index(table, subtable, p, swap))
        if is_dtz and value != FAILED:
            value = stored_distance(subtable, value, wdl)
        elif not is_dtz:
            value = value + LOSS if value <= WIN - LOSS else FAILED
        return self.drop(number) if value == FAILED else value

    @cfunc
    @nogil
    @exceptval(check=False)
    def drop(self, number: i32) -> i32:
        self.slots[number].table = NULL
        with gil:
            self.tablebase.drop(self.files[number][0], "is damaged: it holds an impossible value")
        return FAILED

    @cfunc
    @exceptval(check=False)
    def fill_slot(self, number: i32, p: PositionPtr) -> void:
        self.slots[number].is_known = True
        letters = "".join([PIECES[piece] for piece in sorted([p.board[i] for i in range(64)], reverse=True)])
        material = "".join(filter(str.isupper, letters)) + "v" + "".join(filter(str.islower, letters)).upper()
        name = self.tablebase.name_of(material, ".rtbz" if number & 1 else ".rtbw")
        file = self.tablebase.open(name) if name else None
        if name and file is not None:
            self.files[number] = name, file
            self.slots[number].table = cast(TableFile, file).table
            self.slots[number].swaps_colours = not name.startswith(material + ".")
