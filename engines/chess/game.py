"""Chess as the search sees it: move ordering, null moves, and evaluation by PeSTO."""

from __future__ import annotations

from cython import bint, cast, cclass, cfunc, declare, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.chess.attacks import (
    find_checking_squares,
    find_threats,
    gives_check,
    piece_attacks,
    see_at_least,
    value_of,
)
from cython.cimports.plyworks.engines.chess.evaluation import pesto_score
from cython.cimports.plyworks.engines.chess.makemove import plain_key_after
from cython.cimports.plyworks.engines.chess.movegen import list_moves
from cython.cimports.plyworks.engines.chess.rules import ChessRules
from cython.cimports.plyworks.engines.chess.squares import flag_of, origin_of, target_of
from cython.cimports.plyworks.engines.chess.syzygy.prober import Prober
from cython.cimports.plyworks.engines.chess.syzygy.types import FAILED, LOSS, WIN
from cython.cimports.plyworks.engines.chess.types import (
    CAPTURE_HISTORY,
    CHECK_BONUS,
    EMPTY,
    EN_PASSANT,
    ESCAPE_BONUS,
    FROM_TO_MASK,
    KING,
    MVV_SCALE,
    NULL_MOVE,
    PAWN,
    PROMOTION,
    PROMOTION_BONUS,
    QUEEN,
    ROOK,
    TEMPO,
    ByKind,
    PositionPtr,
)
from cython.cimports.plyworks.engines.core.bits import bit, clamp, i32, lsb, u16, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.types import (
    LIKELY_WIN,
    MAX_EVAL,
    NO_SCORE,
    NOISY,
    QUIET,
    CandidatePtr,
    Move,
    MovePtr,
    Score,
)


@cfunc
@inline
@nogil
@exceptval(check=False)
def score_noisy(p: PositionPtr, move: Move, out: CandidatePtr) -> void:
    """Most valuable victim first."""
    victim: i32 = PAWN if flag_of(move) == EN_PASSANT else p.board[target_of(move)] >> 1
    out.move = move
    out.continuation_index = p.board[origin_of(move)] * 64 + target_of(move)
    out.index = CAPTURE_HISTORY + out.continuation_index * 8 + victim
    out.order = MVV_SCALE * value_of(victim) + (PROMOTION_BONUS if flag_of(move) > PROMOTION else 0)


@cfunc
@inline
@nogil
@exceptval(check=False)
def score_quiet(p: PositionPtr, move: Move, out: CandidatePtr) -> void:
    """History is indexed by side, squares, and threats to them. Escapes from a cheaper piece come first."""
    origin: i32 = origin_of(move)
    target: i32 = target_of(move)
    kind: i32 = p.board[origin] >> 1
    cheaper: u64 = 0 if kind == PAWN else p.pawn_threats if kind < ROOK else p.minor_threats
    context: u64 = p.threats >> origin & 1 | (p.threats >> target & 1) << 1 | p.turn << 2
    out.move = move
    out.continuation_index = p.board[origin] * 64 + target
    out.index = move & FROM_TO_MASK | context << 12
    out.order = ESCAPE_BONUS * (cast(i32, cheaper >> origin & 1) - cast(i32, cheaper >> target & 1))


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
def is_one_move_from(p: PositionPtr, earlier: PositionPtr) -> bint:
    """Whether a move returns to a position since which only reversible moves were made."""
    moved: u64 = p.sides[p.turn] ^ earlier.sides[p.turn]
    origin: u64 = moved & p.sides[p.turn]
    if p.sides[p.turn ^ 1] != earlier.sides[p.turn ^ 1] or not origin or origin & origin - 1:
        return False
    reach: u64 = piece_attacks(p.board[lsb(origin)] >> 1, lsb(origin), p.sides[0] | p.sides[1])
    return reach & moved != 0 and plain_key_after(p, lsb(origin) | lsb(moved ^ origin) << 6) == earlier.key


@cfunc
@inline
@nogil
@exceptval(check=False)
def favour_checks(p: PositionPtr, moves: CandidatePtr, count: i32) -> void:
    checks = declare(ByKind)
    find_checking_squares(p, checks)
    i: i32
    for i in range(count):
        safe: u64 = checks[p.board[origin_of(moves[i].move)] >> 1] & ~p.threats
        moves[i].order += CHECK_BONUS * cast(i32, safe >> target_of(moves[i].move) & 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def score_moves(p: PositionPtr, kind: i32, moves: MovePtr, count: i32, out: CandidatePtr) -> void:
    i: i32
    if kind == NOISY:
        for i in range(count):
            score_noisy(p, moves[i], out + i)
        return
    if not p.threats:
        find_threats(p)
    for i in range(count):
        score_quiet(p, moves[i], out + i)
    if count > 1:
        favour_checks(p, out, count)


@cclass
class Chess(ChessRules):
    def origin(self) -> Game:
        return Chess(self.start)

    def use_tablebase(self, prober: Prober | None, bounds: dict[int, tuple[int, int]] | None) -> None:
        """For searches from this position: the tables to probe, and the root moves' bounds."""
        self.prober = prober
        self.has_tablebase = prober is not None
        self.bounds = bounds

    def replay_on(self, twin: Game) -> Game:
        if isinstance(twin, Chess):
            twin.use_tablebase(None if self.prober is None else self.prober.copy(), self.bounds)
        return ChessRules.replay_on(self, twin)

    def root_bounds(self, move: Move) -> tuple[int, int]:
        return self.bounds[move] if self.bounds else ChessRules.root_bounds(self, move)

    def tbhits(self) -> int:
        return 0 if self.prober is None else self.prober.hits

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
    def evaluate(self) -> Score:
        return clamp(pesto_score(self.p) + TEMPO, -MAX_EVAL, MAX_EVAL)

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe_tablebase(self) -> Score:
        """Only after a capture or a pawn move, where WDL is exact under the fifty-move rule."""
        wdl: i32 = FAILED if self.p.clock else cast(Prober, self.prober).probe_wdl(self.p)
        if wdl == FAILED:
            return NO_SCORE
        return LIKELY_WIN if wdl == WIN else -LIKELY_WIN if wdl == LOSS else 0

    @cfunc
    @nogil
    @exceptval(check=False)
    def generate(self, kind: i32, out: CandidatePtr) -> i32:
        count: i32 = list_moves(self.p, kind, self.p.sides[self.turn], self.scratch)
        score_moves(self.p, kind, self.scratch, count, out)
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
                score_moves(self.p, kind, self.scratch + i, 1, out)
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
    def threatens(self, move: Move) -> bint:
        return gives_check(self.p, move)

    @cfunc
    @nogil
    @exceptval(check=False)
    def can_repeat(self, height: i32) -> bint:
        back: i32
        for back in range(3, min(self.p.reversible, height - 1) + 1, 2):
            if is_one_move_from(self.p, self.p - back):
                return True
        return False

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
        ChessRules.make(self, NULL_MOVE)
        return True

    @cfunc
    @nogil
    @exceptval(check=False)
    def unmake_null(self) -> void:
        ChessRules.step(self, -1)
