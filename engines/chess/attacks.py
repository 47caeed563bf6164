"""What attacks what: checks, pins, threatened squares and static exchanges."""

from cython import bint, cfunc, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.chess.squares import (
    ahead,
    bishop_attacks,
    east,
    flag_of,
    king_square,
    origin_of,
    rook_attacks,
    target_of,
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
from cython.cimports.plyworks.engines.core.bits import U64Ptr, bit, i32, lsb, u64
from cython.cimports.plyworks.engines.core.types import Move


@cfunc
@inline
@nogil
@exceptval(check=False)
def slider_attackers(p: PositionPtr, square: i32, occupied: u64) -> u64:
    diagonal: u64 = bishop_attacks(square, occupied) & (p.kinds[BISHOP] | p.kinds[QUEEN])
    return diagonal | rook_attacks(square, occupied) & (p.kinds[ROOK] | p.kinds[QUEEN])


@cfunc
@nogil
@exceptval(check=False)
def attackers(p: PositionPtr, square: i32, occupied: u64) -> u64:
    """The pieces of both sides that attack a square, if only `occupied` blocks them."""
    pawns: u64 = tables.pawn[0][square] & p.sides[1] | tables.pawn[1][square] & p.sides[0]
    near: u64 = (
        pawns & p.kinds[PAWN] | tables.knight[square] & p.kinds[KNIGHT] | tables.king[square] & p.kinds[KING]
    )
    return near | slider_attackers(p, square, occupied)


@cfunc
@nogil
@exceptval(check=False)
def find_checks(p: PositionPtr) -> void:
    """Sets `checkers` and `pinned`."""
    king: i32 = king_square(p, p.turn)
    own: u64 = p.sides[p.turn]
    enemy: u64 = p.sides[p.turn ^ 1]
    checkers: u64 = enemy & (
        tables.pawn[p.turn][king] & p.kinds[PAWN] | tables.knight[king] & p.kinds[KNIGHT]
    )
    pinned: u64 = 0
    snipers: u64 = slider_attackers(p, king, enemy) & enemy
    while snipers:
        blockers: u64 = tables.between[king][lsb(snipers)] & own
        if not blockers:
            checkers |= bit(lsb(snipers))
        elif not blockers & (blockers - 1):
            pinned |= blockers
        snipers &= snipers - 1
    p.checkers = checkers
    p.pinned = pinned
    p.threats = 0


@cfunc
@nogil
@exceptval(check=False)
def find_threats(p: PositionPtr) -> void:
    """Sets the squares that the other side attacks, with x-rays through the mover's king."""
    enemy: u64 = p.sides[p.turn ^ 1]
    occupied: u64 = enemy | p.sides[p.turn] & ~p.kinds[KING]
    found: u64 = ahead(p.kinds[PAWN] & enemy, p.turn ^ 1)
    found = west(found) | east(found)
    p.pawn_threats = found
    pieces: u64 = p.kinds[KNIGHT] & enemy
    while pieces:
        found |= tables.knight[lsb(pieces)]
        pieces &= pieces - 1
    p.minor_threats = found | all_bishop_attacks(p.kinds[BISHOP] & enemy, occupied)
    found = p.minor_threats | all_bishop_attacks(p.kinds[QUEEN] & enemy, occupied)
    pieces = (p.kinds[ROOK] | p.kinds[QUEEN]) & enemy
    while pieces:
        found |= rook_attacks(lsb(pieces), occupied)
        pieces &= pieces - 1
    p.threats = found | tables.king[king_square(p, p.turn ^ 1)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def all_bishop_attacks(pieces: u64, occupied: u64) -> u64:
    found: u64 = 0
    while pieces:
        found |= bishop_attacks(lsb(pieces), occupied)
        pieces &= pieces - 1
    return found


@cfunc
@nogil
@exceptval(check=False)
def piece_attacks(kind: i32, square: i32, occupied: u64) -> u64:
    """Of any piece but a pawn."""
    if kind in (KNIGHT, KING):
        return tables.knight[square] if kind == KNIGHT else tables.king[square]
    diagonal: u64 = bishop_attacks(square, occupied) if kind != ROOK else 0
    return diagonal | (rook_attacks(square, occupied) if kind != BISHOP else 0)


@cfunc
@nogil
@exceptval(check=False)
def find_checking_squares(p: PositionPtr, out: U64Ptr) -> void:
    """From where each kind of the mover's pieces would check."""
    king: i32 = king_square(p, p.turn ^ 1)
    occupied: u64 = p.sides[0] | p.sides[1]
    out[PAWN], out[KNIGHT], out[KING] = tables.pawn[p.turn ^ 1][king], tables.knight[king], 0
    out[BISHOP], out[ROOK] = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    out[QUEEN] = out[BISHOP] | out[ROOK]


@cfunc
@nogil
@exceptval(check=False)
def gives_check(p: PositionPtr, move: Move) -> bint:
    """For a plain move, by the piece itself or by one behind it."""
    king: i32 = king_square(p, p.turn ^ 1)
    kind: i32 = p.board[origin_of(move)] >> 1
    occupied: u64 = (p.sides[0] | p.sides[1]) ^ bit(origin_of(move)) | bit(target_of(move))
    if tables.through[king][origin_of(move)] and slider_attackers(p, king, occupied) & p.sides[p.turn]:
        return True
    squares: u64 = tables.pawn[p.turn ^ 1][king] if kind == PAWN else piece_attacks(kind, king, occupied)
    return squares & bit(target_of(move)) != 0


@cfunc
@nogil
@exceptval(check=False)
def en_passant_capturers(p: PositionPtr, square: i32) -> u64:
    """The mover's pawns that can legally capture onto the square."""
    pawns: u64 = tables.pawn[p.turn ^ 1][square] & p.kinds[PAWN] & p.sides[p.turn]
    legal: u64 = 0
    while pawns:
        occupied: u64 = (p.sides[0] | p.sides[1]) ^ bit(lsb(pawns)) ^ bit(square) ^ bit(square ^ 8)
        if not attackers(p, king_square(p, p.turn), occupied) & p.sides[p.turn ^ 1] & occupied:
            legal |= bit(lsb(pawns))
        pawns &= pawns - 1
    return legal


@cfunc
@nogil
@exceptval(check=False)
def value_of(kind: i32) -> i32:
    """100, 300, 300, 500 and 900 for pawn to queen; 0 for a king or an empty square."""
    return (0x95331 >> 4 * kind & 15) * 100


@cfunc
@inline
@nogil
@exceptval(check=False)
def promotion_gain(square: i32) -> i32:
    """What a pawn gains by reaching the square."""
    return value_of(QUEEN) - value_of(PAWN) if square < 8 or square >= 56 else 0


@cfunc
@nogil
@exceptval(check=False)
def see_at_least(p: PositionPtr, move: Move, threshold: i32) -> bint:
    """Whether the captures on the move's target, cheapest piece first, leave the mover `threshold` up."""
    flag: i32 = flag_of(move)
    if flag == CASTLING:
        return threshold <= 0
    square: i32 = target_of(move)
    kind: i32 = flag - PROMOTION if flag > PROMOTION else p.board[origin_of(move)] >> 1
    occupied: u64 = (p.sides[0] | p.sides[1]) ^ bit(origin_of(move))
    balance: i32 = value_of(p.board[square] >> 1) - threshold
    if flag == EN_PASSANT:
        balance += value_of(PAWN)
        occupied ^= bit(square ^ 8)
    elif flag > PROMOTION:
        balance += value_of(kind) - value_of(PAWN)
    if balance < 0 or balance >= value_of(kind) + promotion_gain(square):
        return balance >= 0
    return wins_exchange(p, square, occupied, balance - value_of(kind))


@cfunc
@inline
@nogil
@exceptval(check=False)
def wins_exchange(p: PositionPtr, square: i32, occupied: u64, balance: i32) -> bint:
    """The swap loop. `balance` is the last capturer's margin over the threshold if it is recaptured."""
    side: i32 = p.turn ^ 1
    pieces: u64 = attackers(p, square, occupied) & occupied
    while pieces & p.sides[side]:
        kind: i32 = PAWN
        while not pieces & p.sides[side] & p.kinds[kind]:
            kind += 1
        bonus: i32 = promotion_gain(square) if kind == PAWN else 0
        if balance >= bonus or (kind == KING and pieces & p.sides[side ^ 1]):
            break
        occupied ^= bit(lsb(pieces & p.sides[side] & p.kinds[kind]))
        side ^= 1
        balance = -balance - 1 - value_of(kind)  # a new queen that is taken back has cost only its pawn
        if balance >= promotion_gain(square):
            break
        pieces = (pieces | slider_attackers(p, square, occupied)) & occupied
    return side != p.turn
