"""Legal move generation. Each helper adds to the `count` moves in `out`, and returns the new count.

With no `out`, moves are only counted.
"""

from cython import bint, cast, cfunc, exceptval, inline, nogil
from cython.cimports.plyworks.engines.chess.attacks import attackers, en_passant_capturers, find_threats
from cython.cimports.plyworks.engines.chess.squares import (
    ahead,
    bishop_attacks,
    castled_king,
    castled_rook,
    east,
    king_square,
    rank_mask,
    rook_attacks,
    west,
)
from cython.cimports.plyworks.engines.chess.tables import tables
from cython.cimports.plyworks.engines.chess.types import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    KING,
    KNIGHT,
    PAWN,
    PROMOTION,
    QUEEN,
    ROOK,
    PositionPtr,
)
from cython.cimports.plyworks.engines.core.bits import bit, i32, lsb, popcount, u64
from cython.cimports.plyworks.engines.core.types import NOISY, QUIET, MovePtr


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_moves(out: MovePtr, count: i32, origin: i32, targets: u64) -> i32:
    if not out:
        return count + popcount(targets)
    while targets:
        out[count] = origin | lsb(targets) << 6
        count += 1
        targets &= targets - 1
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_pawn_moves(out: MovePtr, count: i32, step: i32, targets: u64, flag: i32) -> i32:
    if not out:
        return count + popcount(targets)
    while targets:
        out[count] = lsb(targets) * 65 - step + (flag << 12)
        count += 1
        targets &= targets - 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def add_promotions(out: MovePtr, count: i32, step: i32, targets: u64, kinds: i32) -> i32:
    """Promotion to a queen is noisy, and to anything else quiet."""
    kind: i32
    for kind in range(KNIGHT if kinds & QUIET else QUEEN, KING if kinds & NOISY else QUEEN):
        count = add_pawn_moves(out, count, step, targets, PROMOTION + kind)
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_pawns(p: PositionPtr, kinds: i32, pawns: u64, allowed: u64, out: MovePtr, count: i32) -> i32:
    up: i32 = 8 - 16 * p.turn
    last: u64 = rank_mask(0) | rank_mask(7)
    empty: u64 = ~(p.sides[0] | p.sides[1])
    front: u64 = ahead(pawns, p.turn)
    left: u64 = west(front) & p.sides[p.turn ^ 1] & allowed
    right: u64 = east(front) & p.sides[p.turn ^ 1] & allowed
    if front & last:
        count = add_promotions(out, count, up - 1, left & last, kinds)
        count = add_promotions(out, count, up + 1, right & last, kinds)
        count = add_promotions(out, count, up, front & empty & allowed & last, kinds)
    if kinds & NOISY:
        count = add_pawn_moves(out, count, up - 1, left & ~last, 0)
        count = add_pawn_moves(out, count, up + 1, right & ~last, 0)
    if kinds & QUIET:
        far: u64 = ahead(front & empty & rank_mask(2 + 3 * p.turn), p.turn)
        count = add_pawn_moves(out, count, up, front & empty & allowed & ~last, 0)
        count = add_pawn_moves(out, count, 2 * up, far & empty & allowed, 0)
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_pieces(p: PositionPtr, movers: u64, targets: u64, out: MovePtr, count: i32) -> i32:
    occupied: u64 = p.sides[0] | p.sides[1]
    pieces: u64 = movers & p.kinds[KNIGHT]
    while pieces:
        count = add_moves(out, count, lsb(pieces), tables.knight[lsb(pieces)] & targets)
        pieces &= pieces - 1
    pieces = movers & (p.kinds[BISHOP] | p.kinds[QUEEN])
    while pieces:
        count = add_moves(out, count, lsb(pieces), bishop_attacks(lsb(pieces), occupied) & targets)
        pieces &= pieces - 1
    pieces = movers & (p.kinds[ROOK] | p.kinds[QUEEN])
    while pieces:
        count = add_moves(out, count, lsb(pieces), rook_attacks(lsb(pieces), occupied) & targets)
        pieces &= pieces - 1
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_castle(p: PositionPtr, king: i32, rook: i32) -> bint:
    """For a king that is not in check. In Chess960 the rook itself may be shielding the king's target."""
    king_to: i32 = castled_king(king, rook)
    rook_to: i32 = castled_rook(king, rook)
    others: u64 = (p.sides[0] | p.sides[1]) ^ bit(king) ^ bit(rook)
    walk: u64 = tables.between[king][king_to] | bit(king_to)
    if others & (walk | tables.between[rook][rook_to] | bit(rook_to)) or walk & p.threats:
        return False
    return not attackers(p, king_to, others | bit(rook_to)) & p.sides[p.turn ^ 1]


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_king(p: PositionPtr, kinds: i32, king: i32, targets: u64, out: MovePtr, count: i32) -> i32:
    targets &= tables.king[king]
    rooks: u64 = p.castling & p.sides[p.turn] if kinds & QUIET and not p.checkers else 0
    if (targets or rooks) and not p.threats:
        find_threats(p)
    count = add_moves(out, count, king, targets & ~p.threats)
    while rooks:
        if may_castle(p, king, lsb(rooks)):
            count = add_moves(out, count, king | CASTLING << 12, bit(lsb(rooks)))
        rooks &= rooks - 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def list_moves(p: PositionPtr, kinds: i32, movers: u64, out: MovePtr) -> i32:
    """Lists the legal moves of the mover's pieces in `movers`; `kinds` is NOISY, QUIET or their sum."""
    king: i32 = king_square(p, p.turn)
    enemy: u64 = p.sides[p.turn ^ 1]
    targets: u64 = (enemy if kinds & NOISY else 0) | (~(enemy | p.sides[p.turn]) if kinds & QUIET else 0)
    count: i32 = 0
    if not p.checkers & (p.checkers - 1):
        allowed: u64 = tables.between[king][lsb(p.checkers)] | p.checkers if p.checkers else ~cast(u64, 0)
        group: u64 = movers & ~p.pinned
        pinned: u64 = movers & p.pinned
        line: u64 = allowed
        while True:  # first the free pieces together, then each pinned one along its pin
            count = add_pawns(p, kinds, group & p.kinds[PAWN], line, out, count)
            count = add_pieces(p, group, line & targets, out, count)
            if not pinned:
                break
            group = bit(lsb(pinned))
            line = allowed & tables.through[king][lsb(pinned)]
            pinned ^= group
    capturers: u64 = en_passant_capturers(p, p.en_passant) & movers if p.en_passant and kinds & NOISY else 0
    while capturers:
        count = add_moves(out, count, lsb(capturers) | EN_PASSANT << 12, bit(p.en_passant))
        capturers &= capturers - 1
    return add_king(p, kinds, king, targets, out, count) if movers & bit(king) else count
