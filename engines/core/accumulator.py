"""Keeps a network's hidden sums current, for a game that gives its inputs as the bits of a few words."""

from cython import cast, cclass, cfunc, exceptval, final, inline, nogil, sizeof
from cython.cimports.libc.string import memcpy
from cython.cimports.plyworks.engines.core.bits import I16Ptr, IntPtr, U64Ptr, i32, lsb, u64
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.network import Network
from cython.cimports.plyworks.engines.core.types import Score

from plyworks.engines.core.network_file import Encoding


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_bits(bits: u64, first: i32, out: IntPtr, count: i32) -> i32:
    while bits:
        out[count] = first + lsb(bits)
        count += 1
        bits &= bits - 1
    return count


@final
@cclass
class Accumulator(Memory):
    """A ring of 32 slots, each with inputs and their sums. XOR with `perspective` turns p1's into p2's."""

    def __init__(self, network: Network, perspective: i32) -> None:
        self.network = network
        self.perspective = perspective
        self.words = network.inputs // 64
        self.inputs: U64Ptr = cast(U64Ptr, self.reserve(32 * self.words * sizeof(u64)))
        self.changes: IntPtr = cast(IntPtr, self.reserve(2 * network.inputs * sizeof(i32)))
        self.rows: I16Ptr = cast(I16Ptr, self.reserve(64 * network.width * 2))
        row: i32
        for row in range(64):
            memcpy(self.rows + row * network.width, network.biases, network.width * 2)

    @cfunc
    def encode(self, inputs: U64Ptr, turn: i32, bucket: i32) -> Encoding:
        count: i32 = 0
        i: i32
        for i in range(self.words):
            count = add_bits(inputs[i], 64 * i, self.changes, count)
        return (
            bucket,
            self.perspective * turn,
            self.perspective * (1 - turn),
            [self.changes[i] for i in range(count)],
        )

    @cfunc
    @nogil
    @exceptval(check=False)
    def score(self, inputs: U64Ptr, slot: i32, turn: i32, bucket: i32) -> Score:
        """Updates from the slot before. That is right whatever it holds, and quick if it holds the parent."""
        now: U64Ptr = self.inputs + (slot & 31) * self.words
        last: U64Ptr = self.inputs + (slot - 1 & 31) * self.words
        added: IntPtr = self.changes
        removed: IntPtr = added + 64 * self.words
        adds: i32 = 0
        removes: i32 = 0
        i: i32
        for i in range(self.words):
            adds = add_bits(inputs[i] & ~last[i], 64 * i, added, adds)
            removes = add_bits(last[i] & ~inputs[i], 64 * i, removed, removes)
            now[i] = inputs[i]
        width: i32 = self.network.width
        sums: I16Ptr = self.rows + 2 * (slot & 31) * width
        before: I16Ptr = self.rows + 2 * (slot - 1 & 31) * width
        self.network.update(sums, before, added, adds, removed, removes, 0)
        self.network.update(sums + width, before + width, added, adds, removed, removes, self.perspective)
        return self.network.output(sums + turn * width, sums + (1 - turn) * width, bucket)
