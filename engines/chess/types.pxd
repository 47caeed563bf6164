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

# A move is origin + 64 x target + 4096 x flag. The flag is 0 or one of these. A castling king's target is its rook.
cdef enum:
    EN_PASSANT = 1
    CASTLING = 2
    PROMOTION = 3  # plus the new kind

cdef enum:
    NULL_MOVE = 65  # diagram.PASS
    MAX_MOVES = 768  # more than any arrangement of pieces allows
    FIFTY_MOVES = 100  # in plies

cdef enum:  # Zobrist keys are `mix` of 64 x piece + square, and of these
    TURN_SEED = 768
    EN_PASSANT_SEED = 1024  # plus the square

cdef enum:  # move ordering
    MVV_SCALE = 12  # times the victim's value
    PROMOTION_BONUS = 8000
    ESCAPE_BONUS = 5000  # for leaving a square that a cheaper piece attacks; entering one costs as much
    CHECK_BONUS = 8000  # for a check from a square that is not attacked
    FROM_TO_MASK = 4095  # a move without its flag
    CAPTURE_HISTORY = 32768  # the first history slot of noisy moves

cdef enum:
    TEMPO = 15  # PeSTO's bonus for the side to move

ctypedef struct Position:
    u64 kinds[6]
    u64 sides[2]
    u8 board[64]
    u64 key
    u64 correction_keys[3]  # hashes of each side's pieces, and of the pawns
    u64 castling  # the rooks with castling rights
    u64 checkers
    u64 pinned
    u64 threats  # squares that the other side attacks; 0 until it is needed
    u64 pawn_threats
    u64 minor_threats  # attacked by a pawn, a knight or a bishop
    i32 turn
    i32 en_passant  # 0 unless the capture is legal
    i32 clock  # plies since a capture or a pawn move
    i32 reversible  # the same, or since a null move
    i32 middlegame  # PeSTO's two sums, for White
    i32 endgame
    i32 lifted_count
    i32 placed_count
    i32 lifted[2]  # the pieces that the last move removed and added, as 64 x piece + square
    i32 placed[2]

ctypedef Position* PositionPtr
ctypedef u64 ByKind[6]

ctypedef struct Lookups:
    u64 pawn[2][64]
    u64 knight[64]
    u64 king[64]
    u64 lines[64][3]  # the rank and the two diagonals through a square, without it
    u64 rank_attacks[8][64]  # by file and occupancy: a rank's attacks, repeated on every rank
    u64 file_attacks[8][64]  # by rank and occupancy: attacks on the a-file
    u64 between[64][64]
    u64 through[64][64]  # the whole line through two squares
    u64 keys[768]
    i32 middlegame[768]
    i32 endgame[768]
