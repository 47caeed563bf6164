"""A game of checkers: its history, its draw rules, and a search that knows only material."""

from __future__ import annotations

from cython import address, bint, cast, cclass, cfunc, declare, exceptval, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.checkers.movegen import advance, count_steps, list_moves, turn_round
from cython.cimports.plyworks.engines.checkers.types import (
    CAPTURE_ORDER,
    CROWNING_ORDER,
    KING_CAPTURE_ORDER,
    LAST_BIT,
    MAX_MOVES,
    QUIET_LIMIT,
    ROUTE_SHIFT,
    SIDE_SHIFT,
    BoardPtr,
    PieceKeys,
    StatePtr,
    above,
    below,
    captured_by,
    crowns,
    end_of,
    jumpers,
    start_of,
    steppers,
    vacant,
)
from cython.cimports.plyworks.engines.core.bits import bit, i32, lsb, mix, popcount, u16, u64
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
    CandidatePtr,
    Move,
    MovePtr,
    Score,
)

from plyworks.engines.checkers import movegen
from plyworks.engines.checkers.position import START, Position

KEYS = declare(PieceKeys)  # by side, king or man, and bit in the owner's view
for slot in range(256):
    KEYS[slot] = mix(slot)


@cfunc
@inline
@nogil
@exceptval(check=False)
def piece_key(side: i32, king: u64, at: i32) -> u64:
    return KEYS[side << 7 | (king & 1) << 6 | at]


@cfunc
@inline
@nogil
@exceptval(check=False)
def key_change(board: BoardPtr, side: i32, move: Move) -> u64:
    king: u64 = board.kings >> start_of(move)
    change: u64 = piece_key(side, king, start_of(move)) ^ KEYS[63]  # a spare slot stands for the turn
    change ^= piece_key(side, king | crowns(end_of(move)), end_of(move))
    captured: u64 = captured_by(move)
    while captured:
        change ^= piece_key(side ^ 1, board.kings >> lsb(captured), LAST_BIT - lsb(captured))
        captured &= captured - 1
    return change


@cfunc
@inline
@nogil
@exceptval(check=False)
def describe(board: BoardPtr, side: i32, move: Move, out: CandidatePtr) -> void:
    """Big captures come first, and so does a crowning."""
    king: i32 = board.kings >> start_of(move) & 1
    captured: u64 = captured_by(move)
    out.move = move
    out.order = CROWNING_ORDER if crowns(end_of(move)) and not king else 0
    travel: i32 = end_of(move) - start_of(move)
    out.continuation_index = end_of(move) << 4 | (travel < 0) << 3 | (travel & 1) << 2 | side << 1
    if captured:
        out.order += CAPTURE_ORDER * popcount(captured) + KING_CAPTURE_ORDER * popcount(
            captured & board.kings
        )
        out.continuation_index += 1
    out.index = out.continuation_index * 2 + king


@cfunc
def squares_in(bits: u64) -> frozenset[int]:
    return frozenset([square for square in range(1, 33) if bits & bit(movegen.bit_of(square))])


@cclass
class CheckersRules(Game):
    def __init__(self, setup: Position = START) -> None:
        Game.__init__(self, MAX_MOVES, QUIET_LIMIT)
        self.setup = setup
        self.state: StatePtr = cast(StatePtr, self.reserve((MAX_PLY + 1) * sizeof(self.state[0])))
        self.turn = setup.turn
        black: BoardPtr = address(self.state.waiter) if self.turn else address(self.state.mover)
        white: BoardPtr = address(self.state.mover) if self.turn else address(self.state.waiter)
        black.own, black.foe, black.kings = [
            sum([bit(movegen.bit_of(square)) for square in squares])
            for squares in (setup.black, setup.white, setup.kings)
        ]
        turn_round(black, white)
        self.key = KEYS[63] if self.turn else 0
        at: i32
        for at in range(LAST_BIT + 1):
            self.key ^= piece_key(0, black.kings >> at, at) if black.own & bit(at) else 0
            self.key ^= piece_key(1, white.kings >> at, at) if white.own & bit(at) else 0
        self.threatened = jumpers(address(self.state.mover)) != 0

    def origin(self) -> CheckersRules:
        return CheckersRules(self.setup)

    def plain_copy(self) -> Game:
        """A copy without a subclass's knowledge."""
        return self.replay_on(CheckersRules(self.setup))

    def position(self) -> Position:
        black: BoardPtr = address(self.state.waiter) if self.turn else address(self.state.mover)
        return Position(squares_in(black.own), squares_in(black.foe), squares_in(black.kings), self.turn)

    def piece_count(self) -> int:
        return popcount(self.state.mover.own | self.state.mover.foe)

    def quiet_plies(self) -> int:
        return self.state.quiet

    # Rules

    @cfunc
    @nogil
    @exceptval(check=False)
    def legal_moves(self, out: MovePtr) -> i32:
        return list_moves(address(self.state.mover), self.turn, out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def count_moves(self) -> i32:
        return self.legal_moves(self.scratch) if self.threatened else count_steps(address(self.state.mover))

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        board: BoardPtr = address(self.state.mover)
        after: StatePtr = self.state + 1
        self.keys[self.ply] = self.key
        self.key ^= key_change(board, self.turn, move)
        reversible: bint = board.kings & bit(start_of(move)) != 0 and not captured_by(move)
        after.quiet = self.state.quiet + 1 if reversible else 0
        after.steps = self.state.steps + (not self.threatened)
        advance(board, move, address(after.waiter), address(after.mover))
        self.threatened = jumpers(address(after.mover)) != 0
        self.state = after
        self.countdown = max(QUIET_LIMIT - after.quiet, 0)
        self.turn ^= 1
        self.ply += 1

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        self.state -= 1
        self.countdown = max(QUIET_LIMIT - self.state.quiet, 0)
        self.turn ^= 1
        self.ply -= 1
        self.key = self.keys[self.ply]
        self.threatened = captured_by(move) != 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def drawn(self, height: i32) -> bint:
        return self.state.quiet >= QUIET_LIMIT or self.repeated(self.state.quiet, height)

    @cfunc
    @nogil
    @exceptval(check=False)
    def outcome(self) -> i32:
        if not self.threatened and not steppers(address(self.state.mover)):
            return LOST
        return DRAWN if self.drawn(0) else ONGOING

    # Knowledge for alpha-beta

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        if not self.threatened and not steppers(address(self.state.mover)):
            return -MATE
        return 0 if self.state.quiet >= 4 and self.drawn(height) else NO_SCORE

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        """A man is 100 and a king 200."""
        board: BoardPtr = address(self.state.mover)
        pieces: i32 = popcount(board.own) - popcount(board.foe)
        return 100 * (pieces + popcount(board.own & board.kings) - popcount(board.foe & board.kings))

    @cfunc
    @nogil
    @exceptval(check=False)
    def generate(self, kind: i32, out: CandidatePtr) -> i32:
        """A side that must capture counts as threatened, so that quiescence cannot stand pat."""
        if (kind == NOISY) != self.threatened:
            return 0
        board: BoardPtr = address(self.state.mover)
        count: i32 = list_moves(board, self.turn, self.scratch)
        i: i32
        for i in range(count):
            describe(board, self.turn, self.scratch[i], out + i)
        return count

    @cfunc
    @nogil
    @exceptval(check=False)
    def short_key(self, move: Move) -> u16:
        """The start and the end. A capture adds a flag, and three bits of its route."""
        route: u64 = (move >> ROUTE_SHIFT) % 7 + 8 if captured_by(move) else 0
        return cast(u16, move & 4095 | route << 12)

    @cfunc
    @nogil
    @exceptval(check=False)
    def find_move(self, short_key: u16, out: CandidatePtr) -> i32:
        if self.threatened:
            return Game.find_move(self, short_key, out)
        board: BoardPtr = address(self.state.mover)
        start: u64 = board.own & bit(start_of(short_key))
        reach: u64 = vacant(board) & (above(start) | below(start & board.kings))
        if short_key > 4095 or not reach & bit(end_of(short_key)):
            return 0
        describe(board, self.turn, cast(Move, self.turn) << SIDE_SHIFT | short_key, out)
        return QUIET

    @cfunc
    @nogil
    @exceptval(check=False)
    def key_after(self, move: Move) -> u64:
        return self.key ^ key_change(address(self.state.mover), self.turn, move)
