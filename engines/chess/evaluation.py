"""Evaluation without a network: PeSTO, and endings against a lone king. Scores are for the side to move."""

from cython import bint, cast, cfunc, exceptval, inline, nogil
from cython.cimports.plyworks.engines.chess.squares import king_square
from cython.cimports.plyworks.engines.chess.types import BISHOP, KNIGHT, PAWN, QUEEN, ROOK, PositionPtr
from cython.cimports.plyworks.engines.core.bits import i32, magnitude, popcount, u64
from cython.cimports.plyworks.engines.core.types import NO_SCORE, Score


@cfunc
@nogil
@exceptval(check=False)
def pesto_score(p: PositionPtr) -> Score:
    minors: i32 = popcount(p.kinds[KNIGHT] | p.kinds[BISHOP])
    phase: i32 = min(minors + 2 * popcount(p.kinds[ROOK]) + 4 * popcount(p.kinds[QUEEN]), 24)
    return (p.middlegame * phase + p.endgame * (24 - phase)) // 24 * (1 - 2 * p.turn)


@cfunc
@inline
@nogil
@exceptval(check=False)
def dark(bits: u64) -> u64:
    return bits & cast(u64, 0xAA55AA55AA55AA55)


@cfunc
@inline
@nogil
@exceptval(check=False)
def on_one_colour(bits: u64) -> bint:
    return dark(bits) == bits or not dark(bits)


@cfunc
@nogil
@exceptval(check=False)
def is_dead(p: PositionPtr) -> bint:
    """Whether the material allows no mate: one knight, or bishops on one colour."""
    if p.kinds[PAWN] | p.kinds[ROOK] | p.kinds[QUEEN]:
        return False
    if p.kinds[KNIGHT]:
        return popcount(p.kinds[KNIGHT] | p.kinds[BISHOP]) == 1
    return on_one_colour(p.kinds[BISHOP])


@cfunc
@nogil
@exceptval(check=False)
def lone_king_score(p: PositionPtr) -> Score:
    """Drives a bare king to where it can be mated. NO_SCORE unless it faces enough pieces to force that."""
    strong: i32 = popcount(p.sides[0]) == 1
    if popcount(p.sides[strong ^ 1]) > 1:
        return NO_SCORE
    majors: u64 = p.kinds[ROOK] | p.kinds[QUEEN]
    one_colour: bint = on_one_colour(p.kinds[BISHOP])
    if not majors and one_colour and not (p.kinds[BISHOP] and p.kinds[KNIGHT]):
        return NO_SCORE if p.kinds[PAWN] or popcount(p.kinds[KNIGHT]) > 2 else 0
    hunter: i32 = king_square(p, strong)
    prey: i32 = king_square(p, strong ^ 1)
    score: Score = 3000 + min(p.endgame * (1 - 2 * strong), 10000)
    score -= 20 * (magnitude(hunter % 8 - prey % 8) + magnitude(hunter // 8 - prey // 8))
    if majors or not one_colour:
        score += 15 * (magnitude(2 * (prey % 8) - 7) + magnitude(2 * (prey // 8) - 7))
    else:  # only the corners of the bishop's colour will do
        score += 120 * magnitude((prey % 8 if dark(p.kinds[BISHOP]) else 7 - prey % 8) + prey // 8 - 7)
    return score if strong == p.turn else -score
