from typing import TypeAlias

from engines.core.bits import Ptr, Struct

PAWN: int
KNIGHT: int
BISHOP: int
ROOK: int
QUEEN: int
KING: int
EMPTY: int

EN_PASSANT: int
CASTLING: int
PROMOTION: int

NULL_MOVE: int
MAX_MOVES: int

class Position(Struct):
    kinds: Ptr[int]
    sides: Ptr[int]
    board: Ptr[int]
    key: int
    facets: Ptr[int]
    castling: int
    checkers: int
    pinned: int
    danger: int
    pawn_danger: int
    minor_danger: int
    turn: int
    en_passant: int
    clock: int
    reversible: int
    middlegame: int
    endgame: int
    lifted_count: int
    placed_count: int
    lifted: Ptr[int]
    placed: Ptr[int]

PositionPtr: TypeAlias = Position

class Tables(Struct):
    pawn: Ptr[Ptr[int]]
    knight: Ptr[int]
    king: Ptr[int]
    lines: Ptr[Ptr[int]]
    across: Ptr[Ptr[int]]
    upright: Ptr[Ptr[int]]
    between: Ptr[Ptr[int]]
    through: Ptr[Ptr[int]]
    keys: Ptr[int]
    middlegame: Ptr[int]
    endgame: Ptr[int]
