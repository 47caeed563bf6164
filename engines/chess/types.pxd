# A chess position. Squares run from a1 = 0 to h8 = 63, and a piece is 2 x its kind + its side.
from plyworks.engines.core.bits cimport i32, u8, u64

cdef enum:
    PAWN = 0
    KNIGHT = 1
    BISHOP = 2
    ROOK = 3
    QUEEN = 4
    KING = 5
    EMPTY = 12  # as a piece

# A move is its origin + 64 x its target + 4096 x 0 or one of these. A castling king's target is its rook.
cdef enum:
    EN_PASSANT = 1
    CASTLING = 2
    PROMOTION = 3  # plus the new kind

cdef enum:
    NULL_MOVE = 65  # diagram.PASS
    MAX_MOVES = 768  # more than any arrangement of pieces allows

ctypedef struct Position:
    u64 kinds[6]
    u64 sides[2]
    u8 board[64]
    u64 key
    u64 correction_keys[3]  # hashes of each side's pieces, and of the pawns
    u64 castling  # the rooks that may
    u64 checkers
    u64 pinned
    u64 danger  # squares that the other side attacks; 0 until it is needed
    u64 pawn_danger
    u64 minor_danger  # attacked by a pawn, a knight or a bishop
    i32 turn
    i32 en_passant  # 0 unless the capture is legal
    i32 clock  # plies since a capture or a pawn move
    i32 reversible  # the same, or since a pass
    i32 middlegame  # PeSTO's two sums, for White
    i32 endgame
    i32 lifted_count
    i32 placed_count
    i32 lifted[2]  # what the last move changed, as 64 x piece + square
    i32 placed[2]

ctypedef Position* PositionPtr

ctypedef struct Lookups:
    u64 pawn[2][64]
    u64 knight[64]
    u64 king[64]
    u64 lines[64][3]  # the rank and the two diagonals through a square, without it
    u64 across[8][64]  # by file and occupancy: a rank's attacks, repeated on every rank
    u64 upright[8][64]  # by rank and occupancy: attacks on the a-file
    u64 between[64][64]
    u64 through[64][64]  # the whole line through two squares
    u64 keys[768]
    i32 middlegame[768]
    i32 endgame[768]
