from plyworks.engines.core.bits cimport U64Ptr, u64

cdef enum:  # the solver
    SIDE = 26  # the most rows, or columns
    STRIDE = 28  # entries for each row in Solver.offsets: the lengths 0 to SIDE, and the total
    SPARE_BYTES = 24  # after a bit set: `merge_bits` touches the words past its end

cdef enum:  # the list of losing shapes
    LOW_BITS = 16  # of each number, that are stored
    BUCKET_BITS = 11  # the index has an entry for each 2 ** BUCKET_BITS numbers
    NOT_LOSING = -1  # in place of a position in the list

cdef enum:  # distances
    NEVER = 1023  # more plies than any game has
    EXACT = 1024  # a flag on a stored distance
    FREE_VISITS = 256  # losing shapes that are worked out on any clock
    VISITS_A_CLOCK_CHECK = 16
    FILTER_STEP = 4194304  # numbers added to the filter at a time; it divides any filter that wraps round

# The settings of the rows above one row for which a bite in that row wins.
ctypedef struct RowWins:
    U64Ptr bits
    u64 start  # the bit of the block that bit 0 stands for

ctypedef RowWins* RowWinsPtr
