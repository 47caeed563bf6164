"""A game of Gess, and what the search asks of it."""

from __future__ import annotations

from collections.abc import Iterable

from cython import address, bint, cast, cclass, cfunc, declare, exceptval, final, nogil, sizeof, void
from cython.cimports.engines.core.bits import IntPtr, U64Ptr, bit, i32, lsb, mix, popcount, u16, u64
from cython.cimports.engines.core.game import Game
from cython.cimports.engines.core.types import (
    DRAWN,
    LOST,
    MATE,
    MAX_PLY,
    NO_MOVE,
    NO_SCORE,
    NOISY,
    ONGOING,
    QUIET,
    WON,
    Candidate,
    CandidatePtr,
    Move,
    MovePtr,
    Score,
)
from cython.cimports.engines.gess.board import (
    FIRST,
    IDLE_LIMIT,
    KEPT_BOARDS,
    LAST,
    MAX_MOVES,
    MAX_THREATS,
    Board,
    BoardPtr,
    Rows,
    both,
    direction_of,
    half_of,
    swapped,
    target_of,
)
from cython.cimports.engines.gess.evaluation import measure, score
from cython.cimports.engines.gess.movegen import list_moves, move_to, survey
from cython.cimports.engines.gess.tactics import (
    candidates,
    describe,
    keep_parries,
    move_stones,
    ring_attacks,
    rings_after,
    rings_hit,
    stone_gain,
)
from cython.cimports.engines.gess.terms import FULL_PHASE, TERM_COUNT, Terms
from cython.cimports.libc.string import memcpy

from engines.core.errors import IllegalMoveError, PositionError
from engines.gess.geometry import MARGINS, SIZE, Point, point_of, square_at
from engines.gess.weights import FITTED, Weights


@cfunc
@nogil
@exceptval(check=False)
def hash_stones(stones: U64Ptr) -> u64:
    key: u64 = 0
    y: i32
    for y in range(FIRST + 1, LAST):
        key ^= mix(stones[y] + y)  # the row's number fits in its padding
    return key


@final
@cclass
class Gess(Game):
    def __init__(
        self,
        black: Iterable[Point],
        white: Iterable[Point],
        turn: int = 0,
        rule: str = "mid",
        weights: Weights = FITTED,
    ) -> None:
        super().__init__(MAX_MOVES)
        stones = frozenset(black), frozenset(white)
        self.setup = (*stones, turn)
        self.rule = rule
        self.turn = 1 if turn else 0
        self.boards: BoardPtr = cast(BoardPtr, self.reserve(KEPT_BOARDS * sizeof(Board)))  # the latest plies
        self.board: BoardPtr = self.boards
        self.past: U64Ptr = cast(U64Ptr, self.reserve(MAX_PLY * 20 * sizeof(u64)))  # every ply, in brief
        self.area: U64Ptr = cast(U64Ptr, self.reserve(sizeof(Rows)))  # where a centre may be
        self.factors: IntPtr = cast(IntPtr, self.reserve(2 * sizeof(Terms)))
        self.listed: CandidatePtr = cast(CandidatePtr, self.reserve(MAX_MOVES * sizeof(Candidate)))
        self.set_weights(weights)
        margin: i32 = MARGINS[rule]
        for y in range(FIRST + margin, LAST + 1 - margin):
            self.area[y] = both(bit(LAST + 1 - margin) - bit(FIRST + margin))
        for side in range(2):
            for point in stones[side]:
                if min(point) < 1 or max(point) > SIZE - 2 or point in stones[1 - side]:
                    raise PositionError("stones stand on b2 to s19, one to a cell")
                square: i32 = square_at(point)
                self.board.stones[square >> 5] |= bit(32 * side + (square & 31))
        self.refresh()

    # For Python callers

    def origin(self) -> Gess:
        return Gess(*self.setup, self.rule, self.weights)

    def set_weights(self, weights: Weights) -> None:
        for i, (full, empty) in zip(range(TERM_COUNT), weights.values(), strict=True):
            self.factors[i], self.factors[TERM_COUNT + i] = full, empty
        self.weights = weights

    def stones(self, side: bint) -> list[Point]:
        points = []
        y: i32
        for y in range(FIRST, LAST):
            row: u64 = self.board.stones[y] & half_of(side)
            while row:
                points.append(point_of(y * 32 + (lsb(row) & 31)))
                row &= row - 1
        return points

    def rings(self, side: bint) -> list[Point]:
        """The centres of a side's rings."""
        return [point_of(self.board.rings[side][i]) for i in range(self.board.ring_count[side])]

    def allows(self, move: Move) -> bool:
        return self.is_legal(move)

    def effect(self, move: Move) -> tuple[int, int, int]:
        """The stones that a move takes less those it loses, and the rings left to the mover and the enemy."""
        if not self.is_legal(move):
            raise IllegalMoveError("illegal move")
        enemy: i32 = 1 - self.turn
        return (
            stone_gain(self.board, self.turn, move),
            rings_after(self.board, self.turn, move),
            self.board.ring_count[enemy] - rings_hit(self.board, enemy, move),
        )

    def loses_last_ring(self, move: Move) -> bool:
        return self.effect(move)[1] == 0

    def look_ahead(self, move: Move) -> tuple[bool, bool, int, int]:
        """After a move: whether no reply wins, whether it threatens to, and each side's threatened rings."""
        if not self.is_legal(move):
            raise IllegalMoveError("illegal move")
        self.make(move)
        safe: bint = self.find_wins(self.turn, self.scratch, 1) == 0
        seen = (
            safe,
            self.threatened,
            self.threatened_rings(self.turn == 0),
            self.threatened_rings(self.turn == 1),
        )
        self.unmake(move)
        return seen

    def winning_moves(self) -> list[int]:
        return [self.scratch[i] for i in range(self.find_wins(self.turn, self.scratch, MAX_MOVES))]

    def threatened_rings(self, side: bint) -> int:
        """How many of a side's rings the enemy could break, were it to move, and keep one of its own."""
        count: i32 = 0
        for i in range(self.board.ring_count[side]):
            count += ring_attacks(self.board, 1 - side, self.board.rings[side][i], 1, self.scratch, 1)
        return count

    def root_moves(self) -> list[int]:
        """The wins; else what the search would try; else, in a lost position, any move that keeps a ring."""
        if moves := self.winning_moves() or self.ranked(NOISY) + self.ranked(QUIET):
            return moves
        return [move for move in self.moves() if not self.loses_last_ring(move)] or self.moves()

    def ranked(self, kind: i32) -> list[int]:
        """What `generate` lists, largest gain first."""
        count: i32 = self.generate(kind, self.listed) if self.undecided() else 0
        return [
            move for _, move in sorted([(-self.listed[i].order, self.listed[i].move) for i in range(count)])
        ]

    def largest_gain(self) -> int:
        """The most stones that one move wins."""
        return max([stone_gain(self.board, self.turn, move) for move in self.ranked(NOISY)], default=0)

    def features(self) -> list[float]:
        """What each weight is multiplied by, for the side to move: a term's two weights side by side."""
        terms = declare(Terms)
        full: float = measure(self.board, self.turn, terms) / float(FULL_PHASE)
        sign: i32 = 1 - 2 * self.turn
        return [sign * terms[i] * share for i in range(TERM_COUNT) for share in (full, 1 - full)]

    # Rules

    @cfunc
    @nogil
    @exceptval(check=False)
    def undecided(self) -> bint:
        return self.board.ring_count[0] != 0 and self.board.ring_count[1] != 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def refresh(self) -> void:
        """Works out all that follows from the stones and the turn."""
        survey(self.board, self.area)
        self.board.ply = self.ply
        self.board.threat_count = self.find_wins(1 - self.turn, self.board.threats, MAX_THREATS)
        self.threatened = self.board.threat_count != 0
        self.key = hash_stones(self.board.stones) ^ (mix(0) if self.turn else 0)

    @cfunc
    @nogil
    @exceptval(check=False)
    def find_wins(self, side: i32, out: MovePtr, room: i32) -> i32:
        """Lists the moves that break every enemy ring. They all land on the first one."""
        needed: i32 = self.board.ring_count[1 - side]
        if not self.undecided():
            return 0
        return ring_attacks(self.board, side, self.board.rings[1 - side][0], needed, out, room)

    @cfunc
    @nogil
    @exceptval(check=False)
    def advance(self) -> BoardPtr:
        """Steps to the next ply, whose board is yet to be filled in, and returns the board before."""
        before: BoardPtr = self.board
        record: U64Ptr = self.past + self.ply * 20
        memcpy(record, before.stones + FIRST, 20 * sizeof(u64))
        record[0] = before.idle  # in place of the border, which is always empty
        self.keys[self.ply] = self.key
        self.ply += 1
        self.turn ^= 1
        self.board = self.boards + self.ply % KEPT_BOARDS
        return before

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        before: BoardPtr = self.advance()
        memcpy(self.board.stones + FIRST, before.stones + FIRST, 20 * sizeof(u64))
        self.board.idle = 0 if move_stones(self.board.stones, move) else before.idle + 1
        self.refresh()

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        self.ply -= 1
        self.turn ^= 1
        self.board = self.boards + self.ply % KEPT_BOARDS
        if self.board.ply == self.ply:
            self.key = self.keys[self.ply]
            self.threatened = self.board.threat_count != 0
        else:
            record: U64Ptr = self.past + self.ply * 20
            memcpy(self.board.stones + FIRST + 1, record + 1, 18 * sizeof(u64))
            self.board.idle = cast(i32, record[0])
            self.refresh()

    @cfunc
    @nogil
    @exceptval(check=False)
    def legal_moves(self, out: MovePtr) -> i32:
        if not self.undecided():
            return 0
        return list_moves(self.board, self.turn, self.area, out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def count_moves(self) -> i32:
        if not self.undecided():
            return 0
        count: i32 = 0
        y: i32
        pair: i32
        for y in range(FIRST, LAST + 1):
            wanted: u64 = self.area[y] & half_of(self.turn)
            for pair in range(4):
                one: u64 = self.board.reach[2 * pair][y] & wanted
                count += popcount(one | swapped(self.board.reach[2 * pair + 1][y] & wanted))
        return count

    @cfunc
    @nogil
    @exceptval(check=False)
    def reached(self, target: i32, direction: i32) -> Move:
        """The legal move that arrives there that way, or NO_MOVE. `target` is below 1,024."""
        targets: u64 = self.board.reach[direction][target >> 5] & self.area[target >> 5]
        if targets & bit(32 * self.turn + (target & 31)) and self.undecided():
            return move_to(self.board, self.turn, target, direction)
        return NO_MOVE

    @cfunc
    @nogil
    @exceptval(check=False)
    def is_legal(self, move: Move) -> bint:
        return move != NO_MOVE and move == self.reached(target_of(move) & 1023, direction_of(move))

    @cfunc
    @nogil
    @exceptval(check=False)
    def judge(self, height: i32) -> i32:
        if not self.board.ring_count[1 - self.turn]:
            return WON
        if not self.board.ring_count[self.turn]:
            return LOST
        return DRAWN if self.board.idle >= IDLE_LIMIT or self.repeated(self.board.idle, height) else ONGOING

    @cfunc
    @nogil
    @exceptval(check=False)
    def outcome(self) -> i32:
        return self.judge(0)

    # Knowledge for alpha-beta

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        return score(self.board, self.turn, self.factors)

    @cfunc
    @nogil
    @exceptval(check=False)
    def verdict(self, height: i32) -> Score:
        outcome: i32 = self.judge(height)
        if outcome == ONGOING:
            return MATE - 1 if self.find_wins(self.turn, self.scratch, 1) else NO_SCORE
        return MATE if outcome == WON else -MATE if outcome == LOST else 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def dead_end(self) -> Score:
        return 2 - MATE

    @cfunc
    @nogil
    @exceptval(check=False)
    def generate(self, kind: i32, out: CandidatePtr) -> i32:
        wanted: U64Ptr = self.area
        if kind == NOISY:
            wanted = address(self.board.cover[0])
        count: i32 = list_moves(self.board, self.turn, wanted, self.scratch)
        i: i32
        draws: bint = self.board.idle + 1 >= IDLE_LIMIT  # then a threat need not be parried
        for i in range(0 if draws else self.board.threat_count):
            count = keep_parries(self.board, self.turn, self.board.threats[i], self.scratch, count)
        return candidates(self.board, self.turn, kind, self.scratch, count, out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def short_key(self, move: Move) -> u16:
        return cast(u16, move >> 10)

    @cfunc
    @nogil
    @exceptval(check=False)
    def recall(self, short_key: u16, out: CandidatePtr) -> i32:
        move: Move = self.reached(short_key >> 3 & 1023, short_key & 7)
        return describe(self.board, self.turn, move, out) if move else 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def gains(self, move: Move, threshold: Score) -> bint:
        """Counts the move's own stones and rings, and no reply."""
        gain: i32 = stone_gain(self.board, self.turn, move) + 4 * rings_hit(self.board, 1 - self.turn, move)
        return 100 * gain >= threshold

    @cfunc
    @nogil
    @exceptval(check=False)
    def make_pass(self) -> bint:
        before: BoardPtr = self.advance()
        memcpy(self.board, before, sizeof(Board))
        self.board.ply = self.ply
        self.board.idle = 0  # no repetition reaches back over a pass
        self.board.threat_count = 0  # or the verdict would have been a win
        self.threatened = False
        self.key ^= mix(0)
        return True

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake_pass(self) -> void:
        self.unmake(NO_MOVE)
