# A board is one word a row, with Black in the low half and White in the high half, so that one operation
# serves both sides. A square is row * 32 + bit, and empty padding lies on every side of a1-t20.
from plyworks.engines.core.bits cimport U64Ptr, i32, u32, u64
from plyworks.engines.core.types cimport Move

cdef enum:
    FIRST = 5  # the row of rank 1, and the bit of file a
    LAST = 24
    MAX_MOVES = 3200  # no two pieces reach one square in one direction
    MAX_RINGS = 64
    IDLE_LIMIT = 100  # plies without a removal that draw
    KEPT_BOARDS = 32  # an older board is worked out again when the game returns to it
    MAX_THREATS = 4  # wins in one that are remembered
    FOOTPRINT = 0x070707  # a 3x3 patch, a byte a row
    RING_WORD = 18  # the network's inputs: a word for each row of stones, this one, and ...
    RING_ROWS = 10  # ... one for each row near a ring
    INPUT_WORDS = RING_WORD + 1 + RING_ROWS

cdef enum:  # what moves are worth before they are searched
    STONE_VALUE = 100
    RING_IN_EXCHANGE = 4  # stones
    RING_IN_ORDER = 8  # stones
    STONE_ORDER = 8000  # beside the search's histories

ctypedef u64 Rows[32]
ctypedef Move RowMoves[160]
ctypedef u64 Inputs[INPUT_WORDS]
ctypedef u64 Waves[12]
ctypedef u32 Patches[1024]

ctypedef struct Board:
    Rows stones
    i32 ply
    i32 idle  # plies since a stone was removed
    # The rest follows from the stones.
    Rows cover  # centres whose footprint holds a stone
    Rows span  # centres that some move ends on
    Rows reach[8]  # the same by direction, clockwise from north; bits outside `span` mean nothing
    i32 ring_count[2]
    i32 rings[2][MAX_RINGS]
    i32 threat_count  # wins in one that the waiting side would have
    Move threats[MAX_THREATS]

ctypedef Board* BoardPtr


# A move is its target, its direction and its origin, in 10, 3 and 10 bits.
cdef inline i32 origin_of(Move move) noexcept nogil:
    return move & 1023


cdef inline i32 direction_of(Move move) noexcept nogil:
    return move >> 10 & 7


cdef inline i32 target_of(Move move) noexcept nogil:
    return move >> 13


# One step in a direction, where rows are `stride` apart.
cdef inline i32 step_of(i32 direction, i32 stride) noexcept nogil:
    return ((0x21000122 >> 4 * direction & 3) - 1) * stride + (0x00012221 >> 4 * direction & 3) - 1


cdef inline u64 both(u64 half) noexcept nogil:
    return half | half << 32


cdef inline u64 swapped(u64 row) noexcept nogil:
    return row >> 32 | row << 32


cdef inline u64 half_of(i32 side) noexcept nogil:
    return 0xFFFFFFFFULL << 32 * side


# Each side's row `y`, counted from its own end of the board.
cdef inline u64 facing(U64Ptr rows, i32 y) noexcept nogil:
    return rows[y] & half_of(0) | rows[FIRST + LAST - y] & half_of(1)

cdef inline u64 widened(u64 row) noexcept nogil:
    return row | row << 1 | row >> 1


# The bits within `radius` files of a square, in the low half.
cdef inline u64 files_near(i32 square, i32 radius) noexcept nogil:
    return ((<u64>2 << 2 * radius) - 1) << ((square & 31) - radius)


# Whether the footprints of two centres share a cell.
cdef inline bint overlap(i32 one, i32 other) noexcept nogil:
    cdef u64 files = (one & 31) - (other & 31) + 2, ranks = (one >> 5) - (other >> 5) + 2
    return (files <= 4) & (ranks <= 4)


# The 3x3 cells round a square, as a FOOTPRINT in each half.
cdef inline u64 patch(U64Ptr rows, i32 square) noexcept nogil:
    cdef i32 y = square >> 5, x = (square & 31) - 1
    return rows[y - 1] >> x & both(7) | (rows[y] >> x & both(7)) << 8 | (rows[y + 1] >> x & both(7)) << 16


# The empty cells of `row` that have eight stones round them.
cdef inline u64 ring_centres(u64 below, u64 row, u64 above) noexcept nogil:
    cdef u64 walls = below & row & above
    return walls << 1 & walls >> 1 & below & above & ~row


# One side's bits in the 7x7 cells round a square, a byte a row.
cdef inline u64 window(U64Ptr rows, i32 side, i32 square) noexcept nogil:
    cdef u64 cells = 0
    cdef i32 i
    for i in range(7):
        cells |= (rows[(square >> 5) - 3 + i] >> (32 * side + (square & 31) - 3) & 127) << 8 * i
    return cells
