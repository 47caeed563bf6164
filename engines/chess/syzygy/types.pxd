# A Syzygy file as compiled code sees it. Byte pointers lead into the file's mapping.
from plyworks.engines.core.bits cimport U8Ptr, U16Ptr, i32, u8, u16, u32, u64

cdef enum:
    MAX_PIECES = 7
    MAX_CODE_LENGTH = 32  # bits in a Huffman code
    MAX_RUN = 256  # values that one symbol stands for
    LEAF = 4095  # in place of a symbol's right half
    MATERIALS = 3003  # ways to give two sides up to five pieces besides the kings
    FAILED = 1 << 20  # in place of a value: its table is missing or damaged
    OTHER_SIDE = -1  # in place of a distance: the table holds the other side to move

ctypedef u64[256] MoveList  # five queens and a king have fewer

cdef enum:  # WDL, for the side to move and a half-move clock of 0
    LOSS = -2
    BLESSED_LOSS = -1  # saved by the fifty-move rule
    DRAW = 0
    CURSED_WIN = 1
    WIN = 2

cdef enum:  # a subtable's flags; all but the last are for DTZ
    BLACK_TO_MOVE = 1
    MAPPED = 2
    WINS_IN_PLIES = 4
    LOSSES_IN_PLIES = 8
    WIDE_MAPS = 16
    CONSTANT = 128

# The values for one side to move, and one file of the leading pawn.
ctypedef struct Subtable:
    i32 flags
    i32 constant
    u64 size  # positions
    u8 pieces[<int>MAX_PIECES]  # in the order of the index, numbered as in Position
    i32 leaders  # how many of them form the leading group
    u64 factors[<int>MAX_PIECES]  # of each group's digit in the index, at the group's first piece
    i32 span_bits
    U8Ptr sparse_index
    u64 length_count
    U8Ptr block_lengths
    i32 block_bits
    u64 block_count
    U8Ptr blocks
    i32 shortest_code
    u64 first_codes[<int>MAX_CODE_LENGTH + 1]  # by length, and aligned to the left
    u32 first_symbols[<int>MAX_CODE_LENGTH + 1]
    u32 symbol_count
    U8Ptr pairs
    U16Ptr runs  # by symbol
    U8Ptr maps[4]  # from stored value to distance: for a win, a loss, a cursed win and a blessed loss
    i32 map_sizes[4]

ctypedef Subtable* SubtablePtr

ctypedef struct Table:
    i32 piece_count
    bint has_pawns
    bint is_symmetric
    Subtable subtables[4][2]  # by file, and by side to move if both are stored

ctypedef Table* TablePtr

# What one thread knows of the table for some material.
ctypedef struct Slot:
    TablePtr table
    bint is_known
    bint swaps_colours

ctypedef Slot* SlotPtr

ctypedef struct Numbering:
    u64 choose[<int>MAX_PIECES][65]  # [k][n] is n choose k
    u16 kings[32][64]
    u16 triples[32][64][64]
    u64 pawn_starts[<int>MAX_PIECES][48]  # by the number of leading pawns, and the first one's pawn_rank
    u64 pawn_totals[<int>MAX_PIECES][4]


cdef inline u32 read_u16(U8Ptr at) noexcept nogil:
    return at[0] | at[1] << 8


cdef inline u32 read_u32(U8Ptr at) noexcept nogil:
    return read_u16(at) | read_u16(at + 2) << 16


cdef inline u64 read_big_u32(U8Ptr at) noexcept nogil:
    return <u32>at[0] << 24 | <u32>at[1] << 16 | <u32>at[2] << 8 | <u32>at[3]


cdef inline u32 left_half(SubtablePtr table, u32 symbol) noexcept nogil:
    return read_u16(table.pairs + 3 * symbol) & 4095


cdef inline u32 right_half(SubtablePtr table, u32 symbol) noexcept nogil:
    return read_u16(table.pairs + 3 * symbol + 1) >> 4
