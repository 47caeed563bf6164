"""What the network sees: the stones, and the surroundings of a side's only ring.

Black's inputs are the low half of each word and White's the high half, each counted from its own end.
"""

from cython import cfunc, exceptval, inline, nogil, void
from cython.cimports.plyworks.engines.core.bits import U64Ptr, bit, i32, popcount, u64
from cython.cimports.plyworks.engines.gess.types import FIRST, LAST, RING_ROWS, RING_WORD, BoardPtr, facing


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_ring(board: BoardPtr, side: i32, inputs: U64Ptr) -> void:
    """Its place; then nine files of each row from two behind it: own stones, the enemy's, and their reach."""
    ring: i32 = board.rings[side][0]
    rank: i32 = LAST - (ring >> 5) if side else (ring >> 5) - FIRST
    inputs[RING_WORD] |= (bit(rank - 2) | bit((ring & 31) - FIRST + 14)) << 32 * side
    own: i32 = 32 * side + (ring & 31) - 4
    enemy: i32 = own ^ 32
    i: i32
    for i in range(min(RING_ROWS, 22 - rank)):
        y: i32 = (ring >> 5) + (2 - i if side else i - 2)
        stones: u64 = board.stones[y] >> own & 511 | (board.stones[y] >> enemy & 511) << 9
        inputs[RING_WORD + 1 + i] |= (stones | (board.span[y] >> enemy & 511) << 18) << 32 * side


@cfunc
@nogil
@exceptval(check=False)
def set_inputs(board: BoardPtr, inputs: U64Ptr) -> i32:
    """Returns the output bucket, which goes by the number of stones."""
    stones: i32 = 0
    i: i32
    for i in range(RING_WORD):
        inputs[i] = facing(board.stones, FIRST + 1 + i)
        stones += popcount(inputs[i])
    for i in range(RING_ROWS + 1):
        inputs[RING_WORD + i] = 0
    for i in range(2):
        if board.ring_count[i] == 1:
            add_ring(board, i, inputs)
    return min(max(stones - 24, 0) >> 4, 3)
