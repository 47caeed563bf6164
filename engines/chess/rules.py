"""The rules of chess."""

from __future__ import annotations

from cython import NULL, bint, cast, cclass, cfunc, exceptval, nogil, sizeof, void
from cython.cimports.plyworks.engines.chess.attacks import attackers
from cython.cimports.plyworks.engines.chess.evaluation import is_dead
from cython.cimports.plyworks.engines.chess.makemove import (
    make_move,
    make_null_move,
    put_piece,
    set_rights,
)
from cython.cimports.plyworks.engines.chess.movegen import list_moves
from cython.cimports.plyworks.engines.chess.squares import king_square
from cython.cimports.plyworks.engines.chess.types import (
    EMPTY,
    FIFTY_MOVES,
    MAX_MOVES,
    NULL_MOVE,
    PAWN,
    Position,
    PositionPtr,
)
from cython.cimports.plyworks.engines.core.bits import bit, i32, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import (
    DRAWN,
    LOST,
    MATE,
    MAX_PLY,
    NO_SCORE,
    NOISY,
    ONGOING,
    QUIET,
    Move,
    MovePtr,
    Score,
)

import plyworks.engines.chess.geometry  # noqa: F401  # fills the tables
from plyworks.engines.chess.diagram import PIECES, START, Diagram, playable
from plyworks.engines.core.errors import PositionError


@cclass
class ChessRules(Game):
    def __init__(self, diagram: Diagram = START) -> None:
        """Drops rights that the pieces rule out. Raises PositionError if the position cannot be played."""
        Game.__init__(self, MAX_MOVES, FIFTY_MOVES)
        self.start = start = playable(diagram)
        self.p: PositionPtr = cast(PositionPtr, self.reserve(MAX_PLY * sizeof(Position)))
        for square, letter in enumerate(start.board):
            self.p.board[square] = EMPTY
            if letter != ".":
                put_piece(self.p, PIECES.index(letter), square)
        self.p.clock = start.clock
        set_rights(self.p, start.turn, start.castling, start.en_passant)
        self.step(0)
        occupied: u64 = self.p.sides[0] | self.p.sides[1]
        if attackers(self.p, king_square(self.p, self.turn ^ 1), occupied) & self.p.sides[self.turn]:
            raise PositionError("the side that is not to move is in check")

    def origin(self) -> Game:
        return ChessRules(self.start)

    def diagram(self) -> Diagram:
        board = "".join([PIECES[self.p.board[square]] for square in range(64)])
        number = self.start.move_number + (self.ply + self.start.turn) // 2
        return Diagram(board, self.turn, self.p.castling, self.p.en_passant, self.p.clock, number)

    def moves_from(self, square: i32) -> list[int]:
        movers: u64 = self.p.sides[self.turn] & bit(square & 63)
        return [self.scratch[i] for i in range(list_moves(self.p, NOISY + QUIET, movers, self.scratch))]

    @cfunc
    @nogil
    @exceptval(check=False)
    def step(self, plies: i32) -> void:
        """Moves up or down the stack of positions, and updates the fields of Game."""
        self.p += plies
        self.ply += plies
        self.key = self.keys[self.ply] = self.p.key
        self.turn = self.p.turn
        self.threatened = self.p.checkers != 0
        self.countdown = max(FIFTY_MOVES - self.p.clock, 0)
        self.correction_keys = self.p.correction_keys

    @cfunc
    @nogil
    @exceptval(check=False)
    def legal_moves(self, out: MovePtr) -> i32:
        return list_moves(self.p, NOISY + QUIET, self.p.sides[self.turn], out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def count_moves(self) -> i32:
        return list_moves(self.p, NOISY + QUIET, self.p.sides[self.turn], NULL)

    @cfunc
    @nogil
    @exceptval(check=False)
    def is_legal(self, move: Move) -> bint:
        return not self.threatened if move == NULL_MOVE else Game.is_legal(self, move)

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        self.p[1] = self.p[0]
        if move == NULL_MOVE:
            make_null_move(self.p + 1)
        else:
            make_move(self.p + 1, move)
        ChessRules.step(self, 1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        ChessRules.step(self, -1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def outcome(self) -> i32:
        if not self.count_moves():
            return LOST if self.threatened else DRAWN
        return ONGOING if self.verdict(0) == NO_SCORE else DRAWN

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        if self.p.clock >= FIFTY_MOVES:
            return -MATE if self.threatened and not self.count_moves() else 0
        if self.p.reversible >= 4 and self.repeated(self.p.reversible, height):
            return 0
        return 0 if not self.p.kinds[PAWN] and is_dead(self.p) else NO_SCORE

    @cfunc
    @nogil
    @exceptval(check=False)
    def no_moves_score(self) -> Score:
        return -MATE if self.threatened else 0
