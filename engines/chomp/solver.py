"""Finds every losing shape within a given one. docs/chomp.md explains the method.

Shapes are numbered in dictionary order of their row lengths, so every move leads to a lower number.
They are solved in that order, a block at a time: a block is the shapes that share their lower rows.
Its wins are marked in a bit set, and the shapes that stay clear are added to the list of losing ones.
"""

from operator import le

from cython import bint, cast, cclass, cfunc, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.chomp.losing import LosingShapes
from cython.cimports.plyworks.engines.chomp.types import NOT_LOSING, SPARE_BYTES, STRIDE, RowWins, RowWinsPtr
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U64Ptr, bit, i32, lsb, msb, u64
from cython.cimports.plyworks.engines.core.memory import Memory

from plyworks.engines.chomp.losing import filter_bits, index_bytes
from plyworks.engines.chomp.rules import check_shape
from plyworks.engines.chomp.shapes import encode

BLOCK_SHAPES = 1 << 22  # the most in a block: it fits the cache, and is solved in a few milliseconds
BYTES_A_LOSS = 4  # two in the list of losing shapes, and two for the distance
# Of n shapes, about LOSS_FACTOR * n ** LOSS_EXPONENT lose: a little over the counts for 14x14 to 20x20.
LOSS_FACTOR, LOSS_EXPONENT = 0.03, 0.918
LOSS_MARGIN = 16  # room is set aside for this many times the estimate, as far as memory allows


@cfunc
@inline
@nogil
@exceptval(check=False)
def word_at(bits: U64Ptr, start: u64) -> u64:
    """The 64 bits from `start`."""
    return bits[start >> 6] >> (start & 63) | bits[(start >> 6) + 1] << 1 << (~start & 63)


@cfunc
@inline
@nogil
@exceptval(check=False)
def merge_bits(target: U64Ptr, at: u64, source: U64Ptr, start: u64, count: u64) -> void:
    """Adds a run of bits to another. The runs do not overlap."""
    target += at >> 6
    room: u64 = 64 - (at & 63)
    if count <= room:
        target[0] |= word_at(source, start) << (64 - count) >> (room - count)
        return
    target[0] |= word_at(source, start) << (at & 63)
    start += room
    count -= room
    source += start >> 6
    shift: u64 = start & 63
    words: u64 = count >> 6
    i: u64
    for i in range(words):
        target[i + 1] |= source[i] >> shift | source[i + 1] << 1 << (63 - shift)
    target[words + 1] |= word_at(source + words, shift) & (bit(count & 63) - 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def first_clear(bits: U64Ptr, start: u64, end: u64) -> u64:
    """The first clear bit from `start`; `end` or more if there is none before `end`."""
    index: u64 = start >> 6
    clear: u64 = ~bits[index] >> (start & 63) << (start & 63)
    while not clear and index < end >> 6:
        index += 1
        clear = ~bits[index]
    return index * 64 + lsb(clear) if clear else end


@cfunc
@inline
@nogil
@exceptval(check=False)
def last_clear(bits: U64Ptr, end: u64) -> u64:
    """The last clear bit before `end`. There must be one."""
    index: u64 = end >> 6
    clear: u64 = ~bits[index] & (bit(end & 63) - 1)
    while not clear:
        index -= 1
        clear = ~bits[index]
    return index * 64 + msb(clear)


@final
@cclass
class Solver(Memory):
    """Making one is cheap, and tells the job's `size` and `memory`. `allocate` and `advance` do the job.

    The first `solved` of the `size` shapes can be looked up at any time.
    """

    def __init__(self, shape: bytes, block_limit: u64 = BLOCK_SHAPES) -> None:
        check_shape(shape)
        self.shape = shape
        self.rows = len(shape)
        self.solved = 0
        # offsets[row * STRIDE + n] counts the settings of this row and those above, with this one under n.
        # A shape's number is the sum of the offsets of its row lengths.
        self.offsets: U64Ptr = cast(U64Ptr, self.reserve((self.rows + 1) * STRIDE * sizeof(u64)))
        row: i32
        length: i32
        for row in range(self.rows, -1, -1):
            offsets: U64Ptr = self.offsets + row * STRIDE
            longest: i32 = shape[row] if row < self.rows else 0
            for length in range(1, STRIDE):
                settings: u64 = offsets[STRIDE + length] if row < self.rows else 1
                offsets[length] = offsets[length - 1] + (settings if length <= longest + 1 else 0)
        self.size = self.offsets[STRIDE - 1]
        self.block_limit = min(block_limit, self.size)

    def expected_losses(self) -> int:
        return int(LOSS_FACTOR * float(self.size) ** LOSS_EXPONENT) + sum(self.shape)

    def bit_set_bytes(self, row: i32) -> int:
        """Enough for the settings of this row and those above, within one block."""
        return min(self.offsets[row * STRIDE + STRIDE - 1], self.block_limit) // 8 + SPARE_BYTES

    def memory(self) -> int:
        """About the bytes that the table and its distances need."""
        bit_sets = sum([self.bit_set_bytes(row) for row in range(self.rows + 1)])
        losses = self.expected_losses()
        return bit_sets + index_bytes(self.size) + BYTES_A_LOSS * losses + filter_bits(self.size, losses) // 8

    def allocate(self, most_bytes: int) -> bool:
        """Makes the empty table, unless it is not expected to fit. Call it once."""
        spare = (most_bytes - self.memory()) // BYTES_A_LOSS
        if spare < 0:
            return False
        self.most_bytes = most_bytes
        try:
            self.lower: U8Ptr = cast(U8Ptr, self.reserve(self.rows))  # the rows that the block shares
            self.block: U64Ptr = cast(U64Ptr, self.reserve(self.bit_set_bytes(0)))
            self.row_wins: U64Ptr = cast(U64Ptr, self.reserve(self.rows * sizeof(u64)))
            for row in range(self.rows):
                self.row_wins[row] = cast(u64, self.reserve(self.bit_set_bytes(row + 1)))
            self.growing: RowWinsPtr = cast(RowWinsPtr, self.reserve(self.rows * sizeof(RowWins)))
            expected = self.expected_losses()
            self.losing = LosingShapes(self.size, min(expected + spare, expected * LOSS_MARGIN))
        except MemoryError:
            return False
        return True

    def advance(self, shapes: u64) -> int:
        """Solves whole blocks until that many more shapes are done, or all. Returns how many."""
        if self.losing is None:
            raise LookupError("the table is not allocated")
        first: u64 = self.solved
        end: u64 = first + min(shapes, self.size - first)
        with nogil:
            while self.solved < end and not self.losing.overflowed:
                self.solve_block()
        return self.solved - first

    def is_full(self) -> bool:
        """Whether the losing shapes have outgrown the memory. What was solved before still holds."""
        return self.losing is not None and self.losing.overflowed

    def covers(self, shape: bytes) -> bool:
        """Whether the shape is part of the job."""
        return len(shape) == self.rows and all(map(le, shape, self.shape))

    def number(self, shape: bytes) -> int:
        """The shape's place in the order of solving."""
        if len(shape) != self.rows:
            raise LookupError("the shape is not in the table")
        number: u64 = 0
        row: i32
        for row in range(self.rows):
            if shape[row] > self.shape[row] or shape[row] > shape[max(row - 1, 0)]:
                raise LookupError("the shape is not in the table")
            number += self.offsets[row * STRIDE + shape[row]]
        return number

    def unsolved(self, shape: bytes) -> int:
        """How many more shapes must be solved before this one can be looked up."""
        return max(self.number(shape) + 1 - self.solved, 0)

    def solved_number(self, shape: bytes) -> int:
        number = self.number(shape)
        if number >= self.solved:
            raise LookupError("the shape is not solved yet")
        return number

    def is_won(self, shape: bytes) -> bool:
        """Whether the side to move wins."""
        number: u64 = self.solved_number(shape)
        return self.losing.find(number) == NOT_LOSING

    def winning_moves(self, shape: bytes) -> list[int]:
        number: u64 = self.solved_number(shape)
        moves = []
        column: i32
        row: i32
        for column in range(shape[0]):
            after: u64 = number
            for row in range(self.rows - 1, -1, -1):
                length: i32 = shape[row]
                if length > column:
                    after -= self.offsets[row * STRIDE + length] - self.offsets[row * STRIDE + column]
                    if self.losing.find(after) != NOT_LOSING:
                        moves.append(encode(column, row))
        return moves

    @cfunc
    @nogil
    @exceptval(check=False)
    def solve_block(self) -> void:
        """Fixes as few lower rows of the next shape as leave a block within the limit, and solves it."""
        fixed: i32 = 0
        size: u64 = self.size
        rest: u64 = self.solved
        while size > self.block_limit:
            offsets: U64Ptr = self.offsets + fixed * STRIDE
            length: i32 = 0
            while offsets[length + 1] <= rest:
                length += 1
            rest -= offsets[length]
            size = offsets[length + 1] - offsets[length]
            self.lower[fixed] = length
            fixed += 1
        memset(self.block, 0, size // 8 + SPARE_BYTES)
        self.block[0] = self.solved == 0  # the empty shape is won: the opponent has taken the poison
        if not fixed or self.mark_lower_bites(fixed):
            first: u64 = first_clear(self.block, 0, size)
            if first < size:
                self.sweep(fixed, 0, first, last_clear(self.block, size), 0)
        if not self.losing.overflowed:
            self.solved += size
        self.losing.index_up_to(self.solved)

    @cfunc
    @nogil
    @exceptval(check=False)
    def mark_lower_bites(self, fixed: i32) -> bint:
        """Marks the shapes that a bite in the fixed rows wins. False as soon as that is sure to be all.

        Such a bite leads into an earlier block, with the upper rows cut down to the bite's column.
        """
        shortest: i32 = self.lower[fixed - 1]
        size: u64 = 1  # of a block whose upper rows are cut down to the column
        column: i32
        row: i32
        for column in range(self.lower[0] + 1):
            if 0 < column <= shortest:
                if first_clear(self.block, 0, size) >= size:
                    return False
                self.extend(self.block, fixed - 1, column, self.block, 0)
                size = self.offsets[fixed * STRIDE + column + 1]
            after: u64 = self.solved
            for row in range(fixed - 1, -1, -1):
                if self.lower[row] > column:
                    offsets: U64Ptr = self.offsets + row * STRIDE
                    after -= offsets[self.lower[row]] - offsets[column]
                    self.losing.copy_to_bits(self.block, after, after + size)
        return True

    @cfunc
    @nogil
    @exceptval(check=False)
    def sweep(self, row: i32, start: u64, first: u64, last: u64, growing: i32) -> void:
        """Solves the shapes from bit `start` of the block that share the rows below `row`.

        Wins by a bite in those rows are marked already, and `first` and `last` are the outermost clear bits.
        `wins` holds the settings of the rows above for which a bite in this row wins, at its current length.
        """
        if first == last:
            self.record_loss(first, growing)
            return
        offsets: U64Ptr = self.offsets + row * STRIDE
        length: i32 = 0
        while start + offsets[length + 1] <= first:
            length += 1
        wins: U64Ptr = cast(U64Ptr, self.row_wins[row])
        zeroed: u64 = 0  # words of `wins`
        while True:
            at: u64 = start + offsets[length]
            end: u64 = start + offsets[length + 1]
            will_grow: bint = last >= end
            if will_grow:
                while zeroed <= (end - at) >> 6:
                    wins[zeroed] = 0
                    zeroed += 1
                self.growing[growing].bits = wins
                self.growing[growing].start = at
            if first < at and will_grow:
                self.extend(wins, row, length, wins, 0)
                merge_bits(self.block, at, wins, 0, end - at)
            elif first < at:  # no later length needs the new part, so it goes straight into the block
                merge_bits(self.block, at, wins, 0, offsets[STRIDE + length])
                self.extend(wins, row, length, self.block, at)
            unmarked: u64 = first_clear(self.block, at, end)
            if unmarked < end:
                self.sweep(row + 1, at, unmarked, last_clear(self.block, end), growing + will_grow)
            if not will_grow:
                return
            length += 1

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def record_loss(self, place: u64, growing: i32) -> void:
        """Lists a losing shape. Each row that has yet to grow can then be bitten back to it, for a win."""
        self.losing.append(self.solved + place)
        i: i32
        for i in range(growing):
            at: u64 = place - self.growing[i].start
            self.growing[i].bits[at >> 6] |= bit(at & 63)

    @cfunc
    @nogil
    @exceptval(check=False)
    def extend(self, wins: U64Ptr, row: i32, length: i32, target: U64Ptr, at: u64) -> void:
        """Writes the part that `wins` gains when the row grows to this length, as if `wins` began at `at`.

        In the new settings some rows above are as long. A bite cuts those down too, so each setting takes
        the bit of the one in which they are a square shorter. Those bits are the tail of `wins`.
        """
        above: U64Ptr = self.offsets + (row + 1) * STRIDE + length
        old_size: u64 = above[0]
        at += old_size
        while above[1] > above[0]:
            above += STRIDE
            merge_bits(target, at, wins, old_size - above[0], above[0])
            at += above[0]
