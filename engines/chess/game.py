"""Chess as a Game, evaluated by PeSTO."""

from __future__ import annotations

from cython import NULL, bint, cast, cclass, cfunc, exceptval, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.chess.attacks import attackers, find_danger, see_at_least, value_of
from cython.cimports.plyworks.engines.chess.evaluation import is_dead, pesto_score
from cython.cimports.plyworks.engines.chess.makemove import (
    make_move,
    make_null_move,
    plain_key_after,
    put_piece,
    set_rights,
)
from cython.cimports.plyworks.engines.chess.movegen import list_moves
from cython.cimports.plyworks.engines.chess.squares import flag_of, king_square, origin_of, target_of
from cython.cimports.plyworks.engines.chess.types import (
    EMPTY,
    EN_PASSANT,
    KING,
    MAX_MOVES,
    NULL_MOVE,
    PAWN,
    PROMOTION,
    QUEEN,
    ROOK,
    Position,
    PositionPtr,
)
from cython.cimports.plyworks.engines.core.bits import bit, clamp, i32, u16, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import (
    DRAWN,
    LOST,
    MATE,
    MAX_EVAL,
    MAX_PLY,
    NO_SCORE,
    NOISY,
    ONGOING,
    QUIET,
    CandidatePtr,
    Move,
    MovePtr,
    Score,
)

import plyworks.engines.chess.geometry  # noqa: F401  # fills the tables
from plyworks.engines.chess.diagram import PIECES, START, Diagram, playable
from plyworks.engines.core.errors import PositionError


@cfunc
@inline
@nogil
@exceptval(check=False)
def describe_noisy(p: PositionPtr, move: Move, out: CandidatePtr) -> void:
    """Most valuable victim first."""
    victim: i32 = PAWN if flag_of(move) == EN_PASSANT else p.board[target_of(move)] >> 1
    out.move = move
    out.continuation_index = p.board[origin_of(move)] * 64 + target_of(move)
    out.index = 32768 + out.continuation_index * 8 + victim
    out.order = 12 * value_of(victim) + (8000 if flag_of(move) > PROMOTION else 0)


@cfunc
@inline
@nogil
@exceptval(check=False)
def describe_quiet(p: PositionPtr, move: Move, out: CandidatePtr) -> void:
    """History is kept apart for attacked squares, and fleeing from a cheaper attacker comes first."""
    origin: i32 = origin_of(move)
    target: i32 = target_of(move)
    kind: i32 = p.board[origin] >> 1
    cheaper: u64 = 0 if kind == PAWN else p.pawn_danger if kind < ROOK else p.minor_danger
    out.move = move
    out.continuation_index = p.board[origin] * 64 + target
    out.index = move & 4095 | (p.danger >> origin & 1) << 12 | (p.danger >> target & 1) << 13 | p.turn << 14
    out.order = 5000 * (cast(i32, cheaper >> origin & 1) - cast(i32, cheaper >> target & 1))


@cfunc
@inline
@nogil
@exceptval(check=False)
def kind_of(p: PositionPtr, move: Move) -> i32:
    if flag_of(move):
        return NOISY if flag_of(move) == EN_PASSANT or flag_of(move) == PROMOTION + QUEEN else QUIET
    return QUIET if p.board[target_of(move)] == EMPTY else NOISY


@cfunc
@inline
@nogil
@exceptval(check=False)
def describe_all(p: PositionPtr, kind: i32, moves: MovePtr, count: i32, out: CandidatePtr) -> void:
    i: i32
    if kind == NOISY:
        for i in range(count):
            describe_noisy(p, moves[i], out + i)
        return
    if not p.danger:
        find_danger(p)
    for i in range(count):
        describe_quiet(p, moves[i], out + i)


@cclass
class Chess(Game):
    def __init__(self, diagram: Diagram = START) -> None:
        """Drops rights that the pieces rule out. Raises PositionError if the position cannot be played."""
        Game.__init__(self, MAX_MOVES, 100)
        self.start = start = playable(diagram)
        self.p: PositionPtr = cast(PositionPtr, self.reserve(MAX_PLY * sizeof(Position)))
        for square, letter in enumerate(start.board):
            self.p.board[square] = EMPTY
            if letter != ".":
                put_piece(self.p, PIECES.index(letter), square)
        self.p.clock = start.clock
        set_rights(self.p, start.turn, start.castling, start.en_passant)
        self.arrive(0)
        occupied: u64 = self.p.sides[0] | self.p.sides[1]
        if attackers(self.p, king_square(self.p, self.turn ^ 1), occupied) & self.p.sides[self.turn]:
            raise PositionError("the side that is not to move is in check")

    def origin(self) -> Game:
        return Chess(self.start)

    def diagram(self) -> Diagram:
        board = "".join([PIECES[self.p.board[square]] for square in range(64)])
        number = self.start.move_number + (self.ply + self.start.turn) // 2
        return Diagram(board, self.turn, self.p.castling, self.p.en_passant, self.p.clock, number)

    def moves_from(self, square: i32) -> list[int]:
        movers: u64 = self.p.sides[self.turn] & bit(square & 63)
        return [self.scratch[i] for i in range(list_moves(self.p, NOISY + QUIET, movers, self.scratch))]

    def is_calm(self) -> bool:
        """Whether the mover is not in check, and has no exchange that wins something."""
        i: i32
        for i in range(list_moves(self.p, NOISY, self.p.sides[self.turn], self.scratch)):
            if see_at_least(self.p, self.scratch[i], 1):
                return False
        return not self.threatened

    def see_at_least(self, move: Move, threshold: Score) -> bool:
        return Game.is_legal(self, move) and self.see_ge(move, threshold)

    @cfunc
    @nogil
    @exceptval(check=False)
    def arrive(self, plies: i32) -> void:
        """Steps along the stack of positions."""
        self.p += plies
        self.ply += plies
        self.key = self.keys[self.ply] = self.p.key
        self.turn = self.p.turn
        self.threatened = self.p.checkers != 0
        self.countdown = max(100 - self.p.clock, 0)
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
        Chess.arrive(self, 1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        Chess.arrive(self, -1)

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
    def evaluate(self) -> Score:
        return clamp(pesto_score(self.p) + 15, -MAX_EVAL, MAX_EVAL)  # the move is worth something

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        if self.p.clock >= 100:
            return -MATE if self.threatened and not self.count_moves() else 0
        if self.p.reversible >= 4 and self.repeated(self.p.reversible, height):
            return 0
        return 0 if not self.p.kinds[PAWN] and is_dead(self.p) else NO_SCORE

    @cfunc
    @nogil
    @exceptval(check=False)
    def no_moves_score(self) -> Score:
        return -MATE if self.threatened else 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def generate(self, kind: i32, out: CandidatePtr) -> i32:
        count: i32 = list_moves(self.p, kind, self.p.sides[self.turn], self.scratch)
        describe_all(self.p, kind, self.scratch, count, out)
        return count

    @cfunc
    @nogil
    @exceptval(check=False)
    def find_move(self, short_key: u16, out: CandidatePtr) -> i32:
        kind: i32 = kind_of(self.p, short_key)
        i: i32
        for i in range(
            list_moves(self.p, kind, self.p.sides[self.turn] & bit(origin_of(short_key)), self.scratch)
        ):
            if self.scratch[i] == short_key:
                describe_all(self.p, kind, self.scratch + i, 1, out)
                return kind
        return 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def see_ge(self, move: Move, threshold: Score) -> bint:
        return see_at_least(self.p, move, threshold)

    @cfunc
    @nogil
    @exceptval(check=False)
    def key_after(self, move: Move) -> u64:
        return plain_key_after(self.p, move)

    @cfunc
    @nogil
    @exceptval(check=False)
    def make_null(self) -> bint:
        pieces: u64 = self.p.sides[self.turn] & ~(self.p.kinds[PAWN] | self.p.kinds[KING])
        if not pieces or not self.p.sides[self.turn ^ 1] & ~self.p.kinds[KING]:
            return False  # zugzwang is common with only pawns, and against a bare king
        Chess.make(self, NULL_MOVE)
        return True

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake_null(self) -> void:
        Chess.arrive(self, -1)
