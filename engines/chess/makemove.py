"""Changes a position in place. There is no unmake: the game keeps a copy for each ply."""

from cython import cfunc, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.chess.attacks import en_passant_capturers, find_checks
from cython.cimports.plyworks.engines.chess.squares import (
    castled_king,
    castled_rook,
    flag_of,
    origin_of,
    target_of,
)
from cython.cimports.plyworks.engines.chess.tables import tables
from cython.cimports.plyworks.engines.chess.types import (
    CASTLING,
    EMPTY,
    EN_PASSANT,
    EN_PASSANT_SEED,
    KING,
    PAWN,
    PROMOTION,
    ROOK,
    TURN_SEED,
    PositionPtr,
)
from cython.cimports.plyworks.engines.core.bits import bit, i32, mix, u64
from cython.cimports.plyworks.engines.core.types import Move


@cfunc
@inline
@nogil
@exceptval(check=False)
def toggle(p: PositionPtr, piece: i32, square: i32, sign: i32) -> void:
    slot: i32 = piece * 64 + square
    p.kinds[piece >> 1] ^= bit(square)
    p.sides[piece & 1] ^= bit(square)
    p.key ^= tables.keys[slot]
    p.correction_keys[2 if piece >> 1 == PAWN else piece & 1] ^= tables.keys[slot]
    p.middlegame += sign * tables.middlegame[slot]
    p.endgame += sign * tables.endgame[slot]


@cfunc
@nogil
@exceptval(check=False)
def put_piece(p: PositionPtr, piece: i32, square: i32) -> void:
    toggle(p, piece, square, 1)
    p.board[square] = piece


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_piece(p: PositionPtr, piece: i32, square: i32) -> void:
    put_piece(p, piece, square)
    p.placed[p.placed_count] = piece * 64 + square
    p.placed_count += 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def remove_piece(p: PositionPtr, square: i32) -> void:
    piece: i32 = p.board[square]
    toggle(p, piece, square, -1)
    p.board[square] = EMPTY
    p.lifted[p.lifted_count] = piece * 64 + square
    p.lifted_count += 1


@cfunc
@nogil
@exceptval(check=False)
def set_rights(p: PositionPtr, turn: i32, castling: u64, en_passant: i32) -> void:
    """Sets the turn, the rights and the checks. The en passant square stays only if the capture is legal."""
    if turn != p.turn:
        p.turn = turn
        p.key ^= mix(TURN_SEED)
    if castling != p.castling:
        p.key ^= mix(~p.castling) ^ mix(~castling)
        p.castling = castling
    if en_passant and not en_passant_capturers(p, en_passant):
        en_passant = 0
    if en_passant != p.en_passant:
        p.key ^= mix(EN_PASSANT_SEED + p.en_passant) ^ mix(EN_PASSANT_SEED + en_passant)
        p.en_passant = en_passant
    find_checks(p)


@cfunc
@nogil
@exceptval(check=False)
def make_move(p: PositionPtr, move: Move) -> void:
    origin: i32 = origin_of(move)
    target: i32 = target_of(move)
    flag: i32 = flag_of(move)
    piece: i32 = p.board[origin]
    rights: u64 = p.castling & ~(bit(origin) | bit(target) | (p.sides[p.turn] if piece >> 1 == KING else 0))
    p.lifted_count = p.placed_count = 0
    remove_piece(p, origin)
    if p.board[target] != EMPTY or flag == EN_PASSANT:
        remove_piece(p, target ^ 8 if flag == EN_PASSANT else target)
    if flag == CASTLING:
        add_piece(p, piece, castled_king(origin, target))
        add_piece(p, 2 * ROOK + p.turn, castled_rook(origin, target))
    else:
        add_piece(p, 2 * (flag - PROMOTION) + p.turn if flag > PROMOTION else piece, target)
    if piece >> 1 == PAWN or p.lifted_count > p.placed_count:
        p.clock = p.reversible = -1
    p.clock += 1
    p.reversible += 1
    set_rights(p, p.turn ^ 1, rights, target ^ 8 if piece >> 1 == PAWN and origin ^ target == 16 else 0)


@cfunc
@nogil
@exceptval(check=False)
def make_null_move(p: PositionPtr) -> void:
    p.lifted_count = p.placed_count = p.reversible = 0
    set_rights(p, p.turn ^ 1, p.castling, 0)


@cfunc
@nogil
@exceptval(check=False)
def plain_key_after(p: PositionPtr, move: Move) -> u64:
    """The key after the move. It is wrong for a special move, or if castling or en passant rights change."""
    piece: i32 = p.board[origin_of(move)]
    victim: i32 = p.board[target_of(move)]
    key: u64 = (
        p.key
        ^ mix(TURN_SEED)
        ^ tables.keys[piece * 64 + origin_of(move)]
        ^ tables.keys[piece * 64 + target_of(move)]
    )
    return key if victim == EMPTY else key ^ tables.keys[victim * 64 + target_of(move)]
