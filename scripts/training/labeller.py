"""Chess positions for a teacher to label: side lines of games that look only one move ahead.

The side lines are played carelessly, so that they resemble what a search evaluates. Each is one run.
"""

from typing import Any

import numpy as np
from cython import bint, cast, cclass, cfunc, declare, exceptval, final, nogil, p_char, void
from cython.cimports.plyworks.engines.chess.attacks import see_at_least
from cython.cimports.plyworks.engines.chess.evaluation import is_dead, lone_king_score, pesto_score
from cython.cimports.plyworks.engines.chess.game import Chess
from cython.cimports.plyworks.engines.chess.movegen import list_moves
from cython.cimports.plyworks.engines.chess.squares import king_square, origin_of
from cython.cimports.plyworks.engines.chess.syzygy.prober import Prober
from cython.cimports.plyworks.engines.chess.syzygy.types import FAILED, LOSS, WIN
from cython.cimports.plyworks.engines.chess.types import MAX_MOVES, PositionPtr
from cython.cimports.plyworks.engines.core.bits import (
    I16Ptr,
    U64Ptr,
    clamp,
    i32,
    i64,
    lsb,
    magnitude,
    mix,
    popcount,
    u64,
)
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import NO_MOVE, NO_SCORE, NOISY, QUIET, Move, MovePtr, Score
from cython.cimports.scripts.training.nnue import Teacher

LINE_PLIES = declare(i32, 14)
DECIDED = declare(i32, 600)  # a side line soon ends beyond this score
TABLE_WIN = declare(i32, 400)  # the least label of one
UNREACHED = declare(i32, 20_000)


@final
@cclass
class Labeller(Memory):
    teacher = declare(Teacher)
    prober = declare(Prober)  # with one, only what its tables hold is labelled
    game = declare(Chess)
    seed = declare(u64)
    score = declare(Score)  # of the game's position, by the last choice of a move
    is_careless = declare(bint)  # whether PeSTO stands in for the network
    lists = declare(MovePtr)
    written = declare(U64Ptr)  # the inputs of the run's last sample
    words = declare(I16Ptr)
    size = declare(i64)
    starts = declare(list)
    count = declare(i64, visibility="readonly")

    def __init__(self, teacher: Teacher, prober: Prober | None, seed: u64, samples: int) -> None:
        self.prober = cast(Prober, prober)
        self.teacher, self.seed, self.starts = teacher, mix(seed), []
        self.lists = cast(MovePtr, self.reserve(8 * 8 * MAX_MOVES))
        self.written = cast(U64Ptr, self.reserve(8 * 12))
        self.words = cast(I16Ptr, self.reserve(2 * 70 * (samples + 200 * LINE_PLIES)))

    def runs(self) -> tuple[Any, Any]:
        data: bytes = cast(p_char, self.words)[: 2 * self.size]
        return np.frombuffer(data, np.int16), np.array([*self.starts, self.size], np.uint32)

    def play(self, game: Chess, opening: i32) -> None:
        """The side that leads tries fewer moves, which keeps the game alive."""
        self.game = game
        score: Score = 0
        lopsided: i32 = 0
        while game.ply < 200 and game.p.clock < 20 and lopsided < 8 and not is_dead(game.p):
            lopsided = lopsided + 1 if magnitude(score) > 450 else 0
            is_plenty: bint = magnitude(score) > 250 or popcount(game.p.sides[0] | game.p.sides[1]) < 9
            if game.ply >= opening and self.below(4) < (1 if is_plenty and self.prober is None else 3):
                self.side_line()
            tries: i32 = 2 + self.below(5) if game.ply < opening or score > 150 else 9 if score > 60 else 18
            move: Move = self.choose(tries, UNREACHED, True, self.below(6 if score > 250 else 80) == 0)
            if move == NO_MOVE:
                break
            game.make(move)
            score = self.score

    @cfunc
    def side_line(self) -> void:
        start: i64 = self.size
        first: i32 = self.game.ply
        slack: Score = self.below(30)
        self.is_careless = True
        self.score = self.quiesce(-UNREACHED, UNREACHED, 1)
        i: i32
        _ply: i32
        for i in range(12):
            self.written[i] = 0
        for _ply in range(LINE_PLIES):
            move: Move = self.choose(6, self.score - slack, self.below(2) == 0, self.below(50) == 0)
            if move == NO_MOVE:
                break
            self.game.make(move)
            if self.is_calm(self.game.p):
                self.write(self.game.p)
                if magnitude(self.score) > DECIDED and self.below(4) == 0:
                    break
        while self.game.ply > first:
            self.game.unmake(NO_MOVE)
        self.is_careless = False
        if self.size > start:
            self.starts.append(start)

    @cfunc
    @nogil
    @exceptval(check=False)
    def below(self, limit: i32) -> i32:
        self.seed += 1
        return (mix(self.seed) >> 32) * limit >> 32

    @cfunc
    @nogil
    @exceptval(check=False)
    def is_calm(self, p: PositionPtr) -> bint:
        i: i32
        for i in range(list_moves(p, NOISY, p.sides[p.turn], self.lists)):
            if see_at_least(p, self.lists[i], 1):
                return False
        return not p.checkers

    @cfunc
    @nogil
    @exceptval(check=False)
    def spares_king(self, p: PositionPtr, move: Move) -> bint:
        """On a full board, a king's move costs the teacher as much as six others."""
        is_costly: bint = origin_of(move) == king_square(p, p.turn) and popcount(p.sides[0] | p.sides[1]) > 12
        return is_costly and self.is_careless and not p.checkers and self.below(3) > 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def choose(self, tries: i32, enough: Score, captures_first: bint, sacrifice: bint) -> Move:
        """The best of some random moves, or the first that scores enough. A sacrifice is any capture."""
        p: PositionPtr = self.game.p
        moves: MovePtr = self.lists
        captures_first = captures_first or sacrifice or not self.is_calm(p)
        noisy: i32 = list_moves(p, NOISY, p.sides[p.turn], moves)
        count: i32 = noisy + list_moves(p, QUIET, p.sides[p.turn], moves + noisy)
        best: Score = -UNREACHED
        chosen: Move = NO_MOVE
        i: i32
        for i in range(count):
            other: i32 = i + self.below((noisy if captures_first and i < noisy else count) - i)
            move: Move = moves[other]
            moves[other] = moves[i]
            is_wanted: bint = see_at_least(p, move, 0) and not (i >= noisy and self.spares_king(p, move))
            if sacrifice or is_wanted or (chosen == NO_MOVE and i == count - 1):
                self.game.make(move)
                score: Score = -self.quiesce(-UNREACHED, -best, 1)
                self.game.unmake(move)
                if score > best:
                    best, chosen = score, move
                tries -= i >= noisy
                if sacrifice or best >= enough or not tries:
                    break
        self.score = -best
        return chosen

    @cfunc
    @nogil
    @exceptval(check=False)
    def quiesce(self, alpha: Score, beta: Score, height: i32) -> Score:
        p: PositionPtr = self.game.p
        moves: MovePtr = self.lists + height * MAX_MOVES
        alpha = max(alpha, pesto_score(p) if self.is_careless else self.game.evaluate())
        i: i32
        for i in range(list_moves(p, NOISY, p.sides[p.turn], moves) if alpha < beta and height < 5 else 0):
            if alpha < beta and see_at_least(p, moves[i], 1):
                self.game.make(moves[i])
                alpha = max(alpha, -self.quiesce(-beta, -alpha, height + 1))
                self.game.unmake(moves[i])
        return alpha

    @cfunc
    @nogil
    @exceptval(check=False)
    def write(self, p: PositionPtr) -> void:
        """Adds a sample, as shards.py lays it out, unless the network or the teacher is no judge of it."""
        pieces: i32 = popcount(p.sides[0] | p.sides[1])
        wdl: i32 = FAILED if self.prober is None else self.prober.probe_wdl(p)
        if (pieces <= 4 if self.prober is None else wdl == FAILED) or lone_king_score(p) != NO_SCORE:
            return
        out: I16Ptr = self.words + self.size
        # The search's margins want about 100 for a pawn, and a lead counts for more on a full board.
        out[0] = clamp(self.teacher.evaluate(p) * (100 + pieces) // 480, -3000, 3000)
        if wdl != FAILED:
            out[0] = max(out[0], TABLE_WIN) if wdl == WIN else min(out[0], -TABLE_WIN) if wdl == LOSS else 0
        out[2] = (pieces - 1) // 4
        i: i32
        for i in range(2):
            out[3 + i] = 120 * (p.turn ^ i) + (7 if king_square(p, p.turn ^ i) & 4 else 0)
        for i in range(12):
            changed: u64 = self.written[i] ^ (p.kinds[i >> 1] & p.sides[i & 1])
            self.written[i] ^= changed
            while changed:
                out[6 + out[5]] = 64 * i + lsb(changed)
                out[5] += 1
                changed &= changed - 1
        self.size += 6 + out[5]
        self.count += 1
