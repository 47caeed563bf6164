"""The transposition table. Threads share it without locks: a torn entry is no worse than a collision."""

from cython import cast, cclass, cfunc, exceptval, final, nogil, void
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import U8Ptr, i32, u32, u64
from cython.cimports.plyworks.engines.core.entry import EXACT, TT_PV, EntryPtr, clear_entry
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import NO_SCORE, WIN_BOUND, Score


@cfunc
@nogil
@exceptval(check=False)
def shift_mate(score: Score, plies: i32) -> Score:
    """The table counts a mate from its own position, and the search from the root."""
    if score == NO_SCORE or -WIN_BOUND < score < WIN_BOUND:
        return score
    return score + plies if score > 0 else score - plies


@final
@cclass
class TranspositionTable(Memory):
    """Buckets of five entries, each in one cache line."""

    def __init__(self, megabytes: u64) -> None:
        self.buckets = megabytes * 16384
        self.data: U8Ptr = cast(U8Ptr, self.reserve(self.buckets * 64))
        self.prefer_huge_pages()
        self.generation = 0
        self.clean = False

    def clear(self) -> None:
        """Empties the table, which also brings its pages into memory."""
        if not self.clean:
            with nogil:
                memset(self.data, 0, self.buckets * 64)
        self.generation = 0
        self.clean = True

    def new_search(self) -> None:
        self.generation = (self.generation + 8) & 255
        self.clean = False

    def hashfull(self) -> int:
        """Per mille of the table that this search has filled."""
        used: i32 = 0
        i: i32
        for i in range(1000):
            entry: EntryPtr = cast(EntryPtr, self.data + i // 5 * 64) + i % 5
            used += entry.check != 0 and entry.flags & 248 == self.generation
        return used

    @cfunc
    @nogil
    @exceptval(check=False)
    def bucket(self, key: u64) -> EntryPtr:
        return cast(EntryPtr, self.data + ((key >> 32) * self.buckets >> 32) * 64)

    @cfunc
    @nogil
    @exceptval(check=False)
    def load(self, key: u64, height: i32, out: EntryPtr) -> void:
        """Copies the position's entry, or a blank one."""
        bucket: EntryPtr = self.bucket(key)
        i: i32
        for i in range(5):
            if bucket[i].check == cast(u32, key) | 1:
                out[0] = bucket[i]
                out.score = shift_mate(out.score, -height)
                return
        clear_entry(out)

    @cfunc
    @nogil
    @exceptval(check=False)
    def store(self, key: u64, height: i32, fresh: EntryPtr) -> void:
        """Replaces the position's entry unless that is much deeper, or else the shallowest and oldest."""
        bucket: EntryPtr = self.bucket(key)
        check: u32 = cast(u32, key) | 1
        slot: EntryPtr = bucket
        lowest: i32 = 1000
        i: i32
        for i in range(5):
            if bucket[i].check == check or not bucket[i].check:
                slot = bucket + i
                break
            worth: i32 = bucket[i].depth - ((self.generation - (bucket[i].flags & 248)) & 248) // 2
            slot = bucket + i if worth < lowest else slot
            lowest = min(lowest, worth)
        if fresh.move or slot.check != check:
            slot.move = fresh.move
        current: i32 = slot.check == check and slot.flags & 248 == self.generation
        if (
            current
            and fresh.flags & EXACT != EXACT
            and fresh.depth + 3 + (fresh.flags & TT_PV) // 2 < slot.depth
        ):
            return
        slot.check = check
        slot.score = shift_mate(fresh.score, height)
        slot.static_eval = fresh.static_eval
        slot.depth = fresh.depth
        slot.flags = fresh.flags | self.generation
