# Stones never move here. A stone lies on one of four tiles, at cell 9 * tile + 3 * row + column, and a
# swap changes only the arrangement of the tiles. The 32 lines of five then have 240 images.
from plyworks.engines.core.bits cimport i32, u8, u32, u64

cdef enum:
    CELLS = 36
    SWAPS = 6
    WORDS = 4  # in a set of lines
    LANE = 12  # bits in each count of a tally
    LANE_MASK = 4095
    FULL_WIDTH = 31  # as a budget of quiet moves: no limit, so the search is exact
    ALL_ARRANGEMENTS = 0xFFFFFF
    FEATURES = 22

ctypedef i32[22] Features
ctypedef u64[20] LineSets  # five sets of lines
ctypedef u32 Arrangements  # a set of the 24 arrangements; number 0 has tile n in quadrant n

ctypedef struct Geometry:
    u64 all_cells
    u64 board_lines[32]  # the cells of each line in arrangement 0
    u64 line_cells[240]
    u8 line_list[240][5]
    Arrangements line_arrangements[240]  # those in which the line is straight
    u64 through[36][4]  # the lines through each cell
    u64 straight[24][4]  # the lines of each arrangement
    u64 after_swap[24][4]  # the lines one swap from it
    u8 swapped[6][2]  # the quadrants of each swap
    u8 after[24][6]  # the arrangement after each swap
    u8 tile_in[24][4]  # the tile in each quadrant
    u8 quadrant_of[24][4]
    Arrangements near[3][256]  # for `around`, by each byte of a set

ctypedef Geometry* GeometryPtr

# All that follows from the stones alone, for every arrangement at once. The first index is the side.
# A line is live for a side while the other has no stone on it. A tally counts live lines by the
# stones that they hold, 0 to 4, in five lanes.
ctypedef struct LineCounts:
    u64 stones[2]
    u64 live[2][4]
    u64 total[2]  # a tally of all lines
    u64 tally[2][36]  # of the lines through each empty cell
    u64 win_cells[2]  # empty cells that complete a line in some arrangement
    Arrangements completes[2][36]  # in which a stone on each empty cell makes five
    Arrangements fives[2]  # in which the side has five already
    Arrangements searched[2]  # a cache: in which the side, to move, has been searched for a win by threats
    Arrangements forcing[2]  # and in which of those it has one

ctypedef LineCounts* LineCountsPtr

# The solver's transposition table entry for one set of stones. Threads share it without a lock: an entry
# that two of them wrote at once matches no key. From the lowest bit, `data` holds the arrangements that the
# attacker wins (24 bits), the cell to try first (8), those in which it fails (24), and with what budget (8).
ctypedef struct SolverEntry:
    u64 check  # the key xor the data
    u64 data

ctypedef SolverEntry* SolverEntryPtr


# The arrangements that are one swap from any of these.
cdef inline Arrangements around(GeometryPtr g, Arrangements some) noexcept nogil:
    return g.near[0][some & 255] | g.near[1][some >> 8 & 255] | g.near[2][some >> 16]


# A tally's weighted sum. `weights` has its lanes in reverse order.
cdef inline u32 weigh(u64 tally, u64 weights) noexcept nogil:
    return tally * weights >> 4 * LANE & LANE_MASK
