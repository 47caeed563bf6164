"""Solves every shape within a given one, into a table of one bit a shape.

Shapes are numbered in dictionary order of their row lengths, so every move leads to a lower number,
and the shapes that share their lower rows form one run of bits. A shape that no move wins when its
turn comes is losing. For each row a shadow holds the settings of the rows above it that a bite in this
row wins. When the row grows by a square, the new part of its shadow is a series of copies of the old
part's tail, so wins are marked 64 at a time and no move is ever generated.
"""

from operator import le

from cython import bint, cast, cclass, cfunc, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.chomp.types import CHUNK, STRIDE
from cython.cimports.plyworks.engines.core.bits import U64Ptr, bit, i32, lsb, msb, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.memory import Memory

from plyworks.engines.chomp.rules import check_shape
from plyworks.engines.chomp.shapes import encode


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
    """Making one is cheap, and tells the `size` and `memory` of the job. `solve` does it."""

    def __init__(self, shape: bytes) -> None:
        check_shape(shape)
        self.shape = shape
        self.rows = len(shape)
        self.stopped = False
        self.work = 0  # since the last look at the clock
        self.losing = 0  # how many losing shapes have been found
        # below[row * STRIDE + n] counts the settings of this row and those above, with this one under n.
        self.below: U64Ptr = cast(U64Ptr, self.reserve((self.rows + 1) * STRIDE * sizeof(u64)))
        row: i32
        length: i32
        for row in range(self.rows, -1, -1):
            below: U64Ptr = self.below + row * STRIDE
            longest: i32 = shape[row] if row < self.rows else 0
            for length in range(1, STRIDE):
                settings: u64 = below[STRIDE + length] if row < self.rows else 1
                below[length] = below[length - 1] + (settings if length <= longest + 1 else 0)
        self.size = self.below[STRIDE - 1]

    def memory(self) -> int:
        """The bytes that `solve` needs."""
        return (self.size + sum([self.shadow_size(row) for row in range(self.rows)])) // 8

    def solve(self, clock: Clock) -> bool:
        """Fills the table, unless the clock runs out first. Call it once."""
        self.wins: U64Ptr = cast(U64Ptr, self.reserve(self.size // 8 + 24))
        self.shadows: U64Ptr = cast(U64Ptr, self.reserve(self.rows * sizeof(u64)))
        for row in range(self.rows):
            self.shadows[row] = cast(u64, self.reserve(self.shadow_size(row) // 8 + 24))
        # The shadows that a later length will need, each with the number of the shape at its bit 0.
        self.watchers: U64Ptr = cast(U64Ptr, self.reserve((self.rows + 1) * 2 * sizeof(u64)))
        self.prefer_huge_pages()  # which are also far quicker to free, as a stop must wait for
        self.clock = clock
        self.wins[0] = 1  # the opponent has taken the poison
        if self.size > 1:
            with nogil:
                self.sweep(0, 0, 1, self.size - 1, 0)
        return not self.stopped

    def covers(self, shape: bytes) -> bool:
        return len(shape) == self.rows and all(map(le, shape, self.shape))

    def number(self, shape: bytes) -> int:
        """The shape's place in the table."""
        if not self.wins or self.stopped or len(shape) != self.rows:
            raise LookupError("the shape is not solved")
        number: u64 = 0
        row: i32
        for row in range(self.rows):
            if shape[row] > self.shape[row] or shape[row] > shape[max(row - 1, 0)]:
                raise LookupError("the shape is not solved")
            number += self.below[row * STRIDE + shape[row]]
        return number

    def is_won(self, shape: bytes) -> bool:
        """Whether the side to move wins."""
        return bool(word_at(self.wins, self.number(shape)) & 1)

    def winning_moves(self, shape: bytes) -> list[int]:
        number: u64 = self.number(shape)
        moves = []
        column: i32
        row: i32
        for column in range(shape[0]):
            after: u64 = number
            for row in range(self.rows - 1, -1, -1):
                length: i32 = shape[row]
                if length > column:
                    after -= self.below[row * STRIDE + length] - self.below[row * STRIDE + column]
                    if not word_at(self.wins, after) & 1:
                        moves.append(encode(column, row))
        return moves

    @cfunc
    @nogil
    @exceptval(check=False)
    def shadow_size(self, row: i32) -> u64:
        """The shadow of a row's full length goes straight into the table, and is never stored."""
        below: U64Ptr = self.below + row * STRIDE
        length: i32 = 0
        while below[length + 1] < below[STRIDE - 1]:
            length += 1
        return below[STRIDE + length]

    @cfunc
    @nogil
    @exceptval(check=False)
    def sweep(self, row: i32, start: u64, first: u64, last: u64, watching: i32) -> void:
        """Settles the run of shapes from `start` that share the rows below `row`.

        Wins by a bite in those rows are marked already. Only shapes from `first` to `last` are left.
        """
        i: i32
        if first == last:
            self.losing += 1
            for i in range(watching):
                place: u64 = first - self.watchers[2 * i + 1]
                cast(U64Ptr, self.watchers[2 * i])[place >> 6] |= bit(place & 63)
            return
        below: U64Ptr = self.below + row * STRIDE
        length: i32 = 0
        while start + below[length + 1] <= first:
            length += 1
        shadow: U64Ptr = cast(U64Ptr, self.shadows[row])
        kept: u64 = 0  # words of the shadow in use
        while not self.stopped:
            at: u64 = start + below[length]
            end: u64 = start + below[length + 1]
            final_length: bint = last < end
            if not final_length:
                while kept <= (end - at) >> 6:
                    shadow[kept] = 0
                    kept += 1
                self.watchers[2 * watching] = self.shadows[row]
                self.watchers[2 * watching + 1] = at
            if first < at:
                if final_length:
                    self.merge(self.wins, at, shadow, 0, below[STRIDE + length])
                    self.cast_shadow(row, length, self.wins, at)
                else:
                    self.cast_shadow(row, length, shadow, 0)
                    self.merge(self.wins, at, shadow, 0, end - at)
            unmarked: u64 = first_clear(self.wins, at, end)
            if unmarked < end:
                self.sweep(row + 1, at, unmarked, last_clear(self.wins, end), watching + (not final_length))
            if final_length:
                break
            length += 1
        self.spend(CHUNK >> 12)

    @cfunc
    @nogil
    @exceptval(check=False)
    def cast_shadow(self, row: i32, length: i32, target: U64Ptr, at: u64) -> void:
        """Writes the part that the row's shadow gains at this length, where rows above are as long."""
        shadow: U64Ptr = cast(U64Ptr, self.shadows[row])
        above: U64Ptr = self.below + (row + 1) * STRIDE + length
        old_size: u64 = above[0]
        at += old_size
        while above[1] > above[0]:
            above += STRIDE
            self.merge(target, at, shadow, old_size - above[0], above[0])
            at += above[0]

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def merge(self, target: U64Ptr, at: u64, source: U64Ptr, start: u64, count: u64) -> void:
        """`merge_bits`, with an eye on the clock."""
        while count > CHUNK:
            if self.stopped:
                return
            merge_bits(target, at, source, start, CHUNK)
            self.spend(CHUNK)
            at += CHUNK
            start += CHUNK
            count -= CHUNK
        merge_bits(target, at, source, start, count)

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def spend(self, work: u64) -> void:
        self.work += work
        if self.work >= CHUNK:
            self.work = 0
            self.stopped |= self.clock.expired()
