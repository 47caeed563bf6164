"""The rules of Gess: a position, its history, and how a game ends."""

from __future__ import annotations

from collections.abc import Iterable

from cython import bint, cast, cclass, cfunc, exceptval, nogil, sizeof, void
from cython.cimports.libc.string import memcpy
from cython.cimports.plyworks.engines.core.bits import U64Ptr, bit, i32, lsb, mix, popcount, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import (
    DRAWN,
    LOST,
    MAX_PLY,
    NO_MOVE,
    ONGOING,
    WON,
    Move,
    MovePtr,
)
from cython.cimports.plyworks.engines.gess.movegen import list_moves, move_to, survey
from cython.cimports.plyworks.engines.gess.tactics import (
    move_stones,
    ring_attacks,
)
from cython.cimports.plyworks.engines.gess.types import (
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

from plyworks.engines.core.errors import PositionError
from plyworks.engines.gess.coordinates import MARGINS, SIZE, Point, point_of, square_at


@cfunc
@nogil
@exceptval(check=False)
def hash_position(stones: U64Ptr, turn: i32) -> u64:
    key: u64 = mix(0) if turn else 0
    y: i32
    for y in range(FIRST + 1, LAST):
        key ^= mix(stones[y] + y)  # the row's number fits in its padding
    return key


@cclass
class GessRules(Game):
    def __init__(self, black: Iterable[Point], white: Iterable[Point], turn: int, rule: str) -> None:
        super().__init__(MAX_MOVES, IDLE_LIMIT)
        stones = frozenset(black), frozenset(white)
        self.setup = (*stones, turn)
        self.rule = rule
        self.turn = 1 if turn else 0
        self.boards: BoardPtr = cast(BoardPtr, self.reserve(KEPT_BOARDS * sizeof(Board)))  # the latest plies
        self.board: BoardPtr = self.boards
        self.past: U64Ptr = cast(U64Ptr, self.reserve(MAX_PLY * 20 * sizeof(u64)))  # every ply, in brief
        self.area: U64Ptr = cast(U64Ptr, self.reserve(sizeof(Rows)))  # where a centre may be
        margin: i32 = MARGINS[rule]
        for y in range(FIRST + margin, LAST + 1 - margin):
            self.area[y] = both(bit(LAST + 1 - margin) - bit(FIRST + margin))
        for side in range(2):
            for point in stones[side]:
                if min(point) < 1 or max(point) > SIZE - 2 or point in stones[1 - side]:
                    raise PositionError("stones stand on b2 to s19, one to a cell")
                square: i32 = square_at(point)
                self.board.stones[square >> 5] |= bit(32 * side + (square & 31))
        self.key = hash_position(self.board.stones, self.turn)
        self.staged = NO_MOVE  # the move whose stones are on the next board
        self.staged_key = 0
        self.refresh()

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

    @cfunc
    @nogil
    @exceptval(check=False)
    def undecided(self) -> bint:
        return self.board.ring_count[0] != 0 and self.board.ring_count[1] != 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def refresh(self) -> void:
        """Works out the rings, moves and threats."""
        survey(self.board, self.area)
        self.board.ply = self.ply
        self.countdown = max(IDLE_LIMIT - self.board.idle, 0)
        self.board.threat_count = self.find_wins(1 - self.turn, self.board.threats, MAX_THREATS)
        self.threatened = self.board.threat_count != 0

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
        """Steps to the next ply, and returns the board before."""
        before: BoardPtr = self.board
        record: U64Ptr = self.past + self.ply * 20
        memcpy(record, before.stones + FIRST, 20 * sizeof(u64))
        record[0] = before.idle  # in place of the border, which is always empty
        self.keys[self.ply] = self.key
        self.staged = NO_MOVE
        self.ply += 1
        self.turn ^= 1
        self.board = self.boards + self.ply % KEPT_BOARDS
        return before

    @cfunc
    @nogil
    @exceptval(check=False)
    def make(self, move: Move) -> void:
        key: u64 = self.staged_key if move == self.staged else self.key_after(move)
        self.advance()
        self.key = key
        self.refresh()

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake(self, move: Move) -> void:
        self.staged = NO_MOVE
        self.ply -= 1
        self.key = self.keys[self.ply]
        self.turn ^= 1
        self.board = self.boards + self.ply % KEPT_BOARDS
        if self.board.ply == self.ply:
            self.countdown = max(IDLE_LIMIT - self.board.idle, 0)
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

    @cfunc
    @nogil
    @exceptval(check=False)
    def key_after(self, move: Move) -> u64:
        """Moves the stones on the next board, where `make` finds them."""
        following: BoardPtr = self.boards + (self.ply + 1) % KEPT_BOARDS
        following.ply = -1
        memcpy(following.stones + FIRST + 1, self.board.stones + FIRST + 1, 18 * sizeof(u64))
        following.idle = 0 if move_stones(following.stones, move) else self.board.idle + 1
        self.staged = move
        self.staged_key = hash_position(following.stones, 1 - self.turn)
        return self.staged_key

    @cfunc
    @nogil
    @exceptval(check=False)
    def make_null(self) -> bint:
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
    def unmake_null(self) -> void:
        self.unmake(NO_MOVE)
