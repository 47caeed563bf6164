"""The numbers of the losing shapes, as a sorted list of about two bytes each."""

from cython import cast, cclass, cfunc, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.chomp.types import BUCKET_BITS, LOW_BITS, NOT_LOSING
from cython.cimports.plyworks.engines.core.bits import U16Ptr, U32Ptr, U64Ptr, bit, i64, u16, u32, u64
from cython.cimports.plyworks.engines.core.memory import Memory

MOST_SHAPES = 2**32 - 1  # that the index can count
FILTER_BITS_A_LOSS = 16
SMALL_FILTER = 1 << 26  # up to this many numbers, each has a bit of its own


def filter_bits(numbers: int, losses: int) -> int:
    """A power of two: the size of a bit set that is indexed by a number's low bits, and is mostly clear."""
    wanted = min(numbers, max(FILTER_BITS_A_LOSS * losses, SMALL_FILTER))
    return 1 << max(wanted - 1, 63).bit_length()


def index_bytes(numbers: u64) -> int:
    return ((numbers >> BUCKET_BITS) + 2) * sizeof(u32)


@final
@cclass
class LosingShapes(Memory):
    """The list has each number's low bits. An index says where each bucket of numbers starts in it."""

    def __init__(self, numbers: u64, capacity: u64) -> None:
        """Room for `capacity` numbers, each less than `numbers`."""
        self.capacity = min(capacity, MOST_SHAPES)
        self.count = 0
        self.overflowed = False
        self.buckets = 0  # how many have their start in the index
        self.lows: U16Ptr = cast(U16Ptr, self.reserve(self.capacity * sizeof(u16)))
        self.index: U32Ptr = cast(U32Ptr, self.reserve(index_bytes(numbers)))
        self.prefer_huge_pages()

    @cfunc
    @nogil
    @exceptval(check=False)
    def append(self, number: u64) -> void:
        """Numbers come in rising order."""
        if self.count == self.capacity:
            self.overflowed = True
            return
        self.index_up_to(number)
        self.lows[self.count] = cast(u16, number)
        self.count += 1

    @cfunc
    @nogil
    @exceptval(check=False)
    def index_up_to(self, number: u64) -> void:
        """Allows look-ups up to this number. No lower one may be appended afterwards."""
        while self.buckets <= number >> BUCKET_BITS:
            self.index[self.buckets] = self.count
            self.buckets += 1
        self.index[self.buckets] = self.count

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def rank(self, number: u64) -> u64:
        """How many of the numbers are lower."""
        place: u64 = self.index[number >> BUCKET_BITS]
        left: u64 = self.index[(number >> BUCKET_BITS) + 1] - place
        if not left:
            return place
        while left > 1:
            half: u64 = left >> 1
            place += half * (self.lows[place + half - 1] < cast(u16, number))
            left -= half
        return place + (self.lows[place] < cast(u16, number))

    @cfunc
    @nogil
    @exceptval(check=False)
    def find(self, number: u64) -> i64:
        """The number's place in the list, or NOT_LOSING."""
        place: u64 = self.rank(number)
        if place < self.index[(number >> BUCKET_BITS) + 1] and self.lows[place] == cast(u16, number):
            return place
        return NOT_LOSING

    @cfunc
    @nogil
    @exceptval(check=False)
    def copy_to_bits(self, bits: U64Ptr, first: u64, end: u64) -> void:
        """Sets a bit for each number from `first`, which is bit 0, up to `end`."""
        lows: U16Ptr = self.lows
        place: u64 = self.rank(first)
        high: u64 = first >> LOW_BITS << LOW_BITS
        while high < end:
            next_high: u64 = high + bit(LOW_BITS)
            stop: u64 = self.index[next_high >> BUCKET_BITS] if next_high < end else self.rank(end)
            while place < stop:
                at: u64 = high + lows[place] - first
                bits[at >> 6] |= bit(at & 63)
                place += 1
            high = next_high
