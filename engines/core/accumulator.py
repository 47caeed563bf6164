"""Keeps a network's hidden sums current. A game gives its inputs as the bits of a few words."""

from __future__ import annotations

from cython import cast, cclass, cfunc, declare, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.libc.string import memcpy
from cython.cimports.plyworks.engines.core.bits import I16Ptr, IntPtr, U64Ptr, i32, lsb, u64
from cython.cimports.plyworks.engines.core.layers import KING_BUCKET, SLOTS, Changes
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


@cfunc
@inline
@nogil
@exceptval(check=False)
def compare(lists: Accumulator, inputs: U64Ptr, last: U64Ptr, copy: U64Ptr) -> Changes:
    """Lists what is added to `last` and what is removed from it, and copies the inputs."""
    changes = declare(Changes)
    changes.adds = changes.removes = 0
    i: i32
    for i in range(lists.words):
        now: u64 = inputs[i]
        before: u64 = last[i]
        copy[i] = now
        if now != before:
            changes.adds = add_bits(now & ~before, 64 * i, lists.added, changes.adds)
            changes.removes = add_bits(before & ~now, 64 * i, lists.removed, changes.removes)
    return changes


@cfunc
@inline
@nogil
@exceptval(check=False)
def apply(lists: Accumulator, sums: I16Ptr, before: I16Ptr, changes: Changes, perspective: i32) -> void:
    lists.network.update(sums, before, lists.added, changes.adds, lists.removed, changes.removes, perspective)


@final
@cclass
class Accumulator(Memory):
    """A ring of slots, each with inputs and both sides' sums; then a cache with an entry a perspective.

    XOR with `perspective` turns p1's inputs into p2's. A game whose perspectives vary sets them itself: they
    may differ by the king bucket, and by one mirroring, whose mask is odd.
    """

    def __init__(self, network: Network, perspective: i32) -> None:
        self.network = network
        self.perspectives: IntPtr = cast(IntPtr, self.reserve(2 * (1 + SLOTS) * sizeof(i32)))
        self.slot_perspectives: IntPtr = self.perspectives + 2
        self.perspectives[1] = perspective
        self.words = network.inputs // 64
        entries: i32 = 4 * network.input_sets
        self.inputs: U64Ptr = cast(U64Ptr, self.reserve((SLOTS + entries) * self.words * sizeof(u64)))
        self.added: IntPtr = cast(IntPtr, self.reserve(2 * network.inputs * sizeof(i32)))
        self.removed: IntPtr = self.added + network.inputs
        self.sums: I16Ptr = cast(I16Ptr, self.reserve((2 * SLOTS + entries) * network.width * 2))
        i: i32
        for i in range(2 * SLOTS):
            self.slot_perspectives[i] = -1
        for i in range(entries):
            memcpy(self.sums + (2 * SLOTS + i) * network.width, network.biases, network.width * 2)

    @cfunc
    def encode(self, inputs: U64Ptr, turn: i32, bucket: i32) -> Encoding:
        count: i32 = 0
        i: i32
        for i in range(self.words):
            count = add_bits(inputs[i], 64 * i, self.added, count)
        own, other = self.perspectives[turn] % KING_BUCKET, self.perspectives[1 - turn] % KING_BUCKET
        return bucket, own, other, [self.added[i] for i in range(count)]

    @cfunc
    @nogil
    @exceptval(check=False)
    def update(self, inputs: U64Ptr, slot: i32) -> void:
        """Starts from the slot before. That is right whatever it holds, and quick if it holds the parent."""
        now: i32 = slot & SLOTS - 1
        last: i32 = slot - 1 & SLOTS - 1
        changes: Changes = compare(
            self, inputs, self.inputs + last * self.words, self.inputs + now * self.words
        )
        width: i32 = self.network.width
        sums: I16Ptr = self.sums + 2 * now * width
        before: I16Ptr = self.sums + 2 * last * width
        first: i32 = self.perspectives[0]
        second: i32 = self.perspectives[1]
        self.slot_perspectives[2 * now], self.slot_perspectives[2 * now + 1] = first, second
        if first == self.slot_perspectives[2 * last]:
            apply(self, sums, before, changes, first)
        if second == self.slot_perspectives[2 * last + 1]:
            apply(self, sums + width, before + width, changes, second)
        else:
            self.refresh(inputs, 1, sums + width)
        if first != self.slot_perspectives[2 * last]:
            self.refresh(inputs, 0, sums)

    @cfunc
    @nogil
    @exceptval(check=False)
    def refresh(self, inputs: U64Ptr, side: i32, sums: I16Ptr) -> void:
        """Starts from the last position that was refreshed in this perspective."""
        perspective: i32 = self.perspectives[side]
        entry: i32 = 4 * (perspective // KING_BUCKET) + 2 * (perspective & 1) + side
        known: U64Ptr = self.inputs + (SLOTS + entry) * self.words
        cached: I16Ptr = self.sums + (2 * SLOTS + entry) * self.network.width
        apply(self, sums, cached, compare(self, inputs, known, known), perspective)
        memcpy(cached, sums, 2 * self.network.width)

    @cfunc
    @nogil
    @exceptval(check=False)
    def score(self, inputs: U64Ptr, slot: i32, turn: i32, bucket: i32) -> Score:
        self.update(inputs, slot)
        width: i32 = self.network.width
        sums: I16Ptr = self.sums + 2 * (slot & SLOTS - 1) * width
        return self.network.output(sums + turn * width, sums + (1 - turn) * width, bucket)
