"""Proves or refutes that one side, the attacker, wins within so many plies.

A node is a set of stones. It is searched for a whole set of arrangements at once, so the six swaps of
a stone share its work and its table entry. `quiet_moves` is how many moves without a threat the attacker
may make: 0 finds wins by threats alone, and FULL_WIDTH is exact. A win found with any budget is a proof.
"""

from __future__ import annotations

from cython import NULL, bint, cast, cclass, cfunc, declare, double, exceptval, final, inline, nogil, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import U32Ptr, U64Ptr, bit, i32, lsb, mix, prefetch, u32, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.line_counts import fives_at_once, place, safe_swaps
from cython.cimports.plyworks.engines.pentago.types import (
    ALL_ARRANGEMENTS,
    CELLS,
    FULL_WIDTH,
    LANE,
    Arrangements,
    GeometryPtr,
    LineCountsPtr,
    SolverEntry,
    SolverEntryPtr,
    around,
    weigh,
)


def lanes(*weights: int) -> int:
    """Packs the weights of lines with 0 to 4 stones for `weigh`."""
    return sum([weight * bit((4 - held) * LANE) for held, weight in enumerate(weights)])


UNLIMITED = FULL_WIDTH  # for Python code
G = declare(GeometryPtr, geometry())
# The Erdos-Selfridge potential counts 2^-n for each live line that lacks n stones. Here it is in 32nds.
POTENTIAL = declare(u64, lanes(1, 2, 4, 8, 16))
HALF = declare(i32, 16)  # below this potential the defender blocks every line, even moving second
TT_CELL_BONUS = declare(i32, 8192)
KILLER_BONUS = declare(i32, 4)
MIN_TT_PLIES = declare(i32, 4)
MIN_IID_PLIES = declare(i32, 13)
BASE_WIDTH = declare(i32, 4)  # the attacker tries this many cells, and one more for each quiet move left
THREAT_WIDTH = declare(i32, 2)  # and with none left, this many
MIN_NARROW_PLIES = declare(i32, 10)  # a shorter search tries every threat
# From this budget and these plies up, a thread leaves for last the cells that another is searching (ABDADA).
MIN_SHARED_BUDGET = declare(i32, 2)
MIN_SHARED_PLIES = declare(i32, 12)
BUSY_SLOTS = declare(u64, 4096)
# How each side orders its cells. A defender does best to make threats of its own, which leave one reply.
ATTACKER_OWN = declare(u64, lanes(1, 4, 14, 36, 60))
ATTACKER_THEIRS = declare(u64, lanes(1, 2, 4, 10, 60))
DEFENDER_OWN = declare(u64, lanes(2, 4, 21, 107, 107))
DEFENDER_THEIRS = declare(u64, lanes(2, 2, 8, 26, 60))


@cfunc
@inline
@nogil
@exceptval(check=False)
def within(stones: i32) -> u64:
    """The lanes of a tally whose lines can be completed with this many more stones."""
    return bit(5 * LANE) - bit(max(5 - stones, 0) * LANE)


@cfunc
@inline
@nogil
@exceptval(check=False)
def viable_cells(counts: LineCountsPtr, side: i32, cells: u64, later_stones: i32) -> u64:
    """The attacker's cells that keep its potential at HALF or more after the defender's best block."""
    useful: u64 = within(later_stones)
    first: i32 = 0
    second: i32 = 0
    rest: u64 = cells
    while rest:
        block: i32 = weigh(counts.tally[side][lsb(rest)] & useful, POTENTIAL)
        rest &= rest - 1
        second = max(second, min(first, block))
        first = max(first, block)
    rest = cells
    while rest:
        cell: i32 = lsb(rest)
        rest &= rest - 1
        tally: u64 = counts.tally[side][cell]
        potential: i32 = weigh((counts.total[side] - tally + (tally << LANE)) & useful, POTENTIAL)
        potential -= second if cast(i32, weigh(tally & useful, POTENTIAL)) == first else first
        cells ^= cast(u64, potential < HALF) << cell
    return cells


@cfunc
@inline
@nogil
@exceptval(check=False)
def forcing_cells(counts: LineCountsPtr, side: i32, cells: u64) -> u64:
    """Those of the cells that make a line of four."""
    forcing: u64 = 0
    cell: i32
    for cell in range(CELLS):
        forcing |= cast(u64, counts.tally[side][cell] & within(2) != 0) << cell
    return forcing & cells


@cfunc
@inline
@nogil
@exceptval(check=False)
def take_best(values: U32Ptr, count: i32) -> u32:
    """Removes the largest value. The others are left from `values[1]` on."""
    best: u32 = values[0]
    i: i32
    for i in range(1, count):
        best, values[i] = max(best, values[i]), min(best, values[i])
    return best


@cfunc
@inline
@nogil
@exceptval(check=False)
def attack_width(plies: i32, quiet_moves: i32) -> i32:
    """How many cells the attacker tries."""
    if quiet_moves:
        return CELLS if quiet_moves == FULL_WIDTH else BASE_WIDTH + quiet_moves
    return THREAT_WIDTH if plies >= MIN_NARROW_PLIES else CELLS


@final
@cclass
class Solver(Memory):
    """With no table and no `limit`, it still serves for short forcing wins."""

    def __init__(self, megabytes: double = 0) -> None:
        self.slots = min(int(megabytes * 2**20) // sizeof(SolverEntry), 2**32)
        self.table: SolverEntryPtr = NULL
        if self.slots:
            self.table = cast(SolverEntryPtr, self.reserve(self.slots * sizeof(SolverEntry)))
            self.prefer_huge_pages()
        self.busy: U64Ptr = NULL  # the keys of nodes that threads are searching
        self.owner: Solver | None = None  # of the table, in a helper
        self.lists: U32Ptr = cast(U32Ptr, self.reserve((CELLS + 1) * 2 * CELLS * sizeof(u32)))
        self.killers: U32Ptr = cast(U32Ptr, self.reserve((CELLS + 1) * sizeof(u32)))
        self.attacker = 0
        self.root: LineCountsPtr = NULL
        self.best_cell = self.best_swaps = 0  # what reached the goal at the last node that did
        self.nodes = 0
        self.limit(Clock(), float("inf"), None)

    def helper(self) -> Solver:
        """A solver for another thread, on this one's table."""
        if not self.busy:
            self.busy = cast(U64Ptr, self.reserve(BUSY_SLOTS * sizeof(u64)))
        other: Solver = Solver()
        other.owner = self
        other.table, other.slots, other.busy = self.table, self.slots, self.busy
        return other

    def clear(self) -> None:
        if self.nodes and self.slots:
            memset(self.table, 0, self.slots * sizeof(SolverEntry))
        memset(self.killers, 0, (CELLS + 1) * sizeof(u32))
        self.nodes = 0

    def limit(self, clock: Clock, deadline: double, nodes: int | None) -> None:
        """Searches stop when the clock is past the deadline, or after this many more nodes."""
        self.clock = clock
        self.deadline = deadline
        self.node_limit = self.nodes + (2**62 if nodes is None else min(max(nodes, 0), 2**62))
        self.stopped = False

    @cfunc
    @nogil
    @exceptval(check=False)
    def solve(
        self, counts: LineCountsPtr, side: i32, wanted: Arrangements, plies: i32, quiet_moves: i32
    ) -> Arrangements:
        """Those of the wanted arrangements in which the side to move reaches its goal.

        The attacker's goal is to win, and the defender's is anything else. The game is over in none of
        them, and has room for `plies`. The answer means nothing once `stopped` is set.
        """
        attacking: bint = side == self.attacker
        fives: Arrangements = fives_at_once(counts, side) if counts.win_cells[side] else counts.fives[side]
        goals: Arrangements = fives & ~counts.fives[side ^ 1] if attacking else fives
        if plies == 1 and not attacking:
            goals |= ALL_ARRANGEMENTS & ~counts.fives[side ^ 1]
        reached: Arrangements = wanted & around(G, goals)
        if plies == 1 or reached == wanted:
            return reached
        # Erdos and Selfridge: a defender who keeps the attacker's potential below 1 blocks every line.
        potential: u32 = weigh(counts.total[self.attacker] & within((plies + attacking) >> 1), POTENTIAL)
        if potential < (HALF if attacking else 2 * HALF) and not counts.fives[self.attacker]:
            return reached if attacking else wanted
        if self.slots and plies >= MIN_TT_PLIES and counts != self.root:
            return reached | self.probe_tt(counts, side, wanted ^ reached, plies, quiet_moves)
        return reached | self.try_cells(counts, side, wanted ^ reached, plies, quiet_moves, CELLS)

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe_tt(
        self, counts: LineCountsPtr, side: i32, wanted: Arrangements, plies: i32, quiet_moves: i32
    ) -> Arrangements:
        """`try_cells`, for what the table does not know."""
        key: u64 = self.key_of(counts.stones[side], counts.stones[side ^ 1], side, plies)
        entry: SolverEntryPtr = self.entry_of(key)
        data: u64 = entry.data
        wins: Arrangements = 0
        fails: Arrangements = 0
        tt_cell: i32 = CELLS
        if entry.check ^ data == key:
            wins = data & ALL_ARRANGEMENTS
            tt_cell = data >> 24 & 255
            fails = data >> 32 & ALL_ARRANGEMENTS if cast(i32, data >> 56) >= quiet_moves else 0
        attacking: bint = side == self.attacker
        unknown: Arrangements = wanted & ~(wins | fails)
        if unknown:
            reached: Arrangements = 0
            if attacking and quiet_moves > 1 and plies >= MIN_IID_PLIES:  # internal iterative deepening
                reached = self.try_cells(counts, side, unknown, plies, 1, tt_cell)
            if reached != unknown:
                reached |= self.try_cells(counts, side, unknown ^ reached, plies, quiet_moves, tt_cell)
            if self.stopped:
                return 0
            wins |= reached if attacking else unknown ^ reached
            fails |= unknown ^ reached if attacking else reached
            data = fails | cast(u64, quiet_moves) << 24
            data = data << 32 | cast(u64, self.killers[plies] if reached else tt_cell) << 24 | wins
            entry.check, entry.data = key ^ data, data
        return wanted & (wins if attacking else fails)

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def key_of(self, own: u64, theirs: u64, side: i32, plies: i32) -> u64:
        return mix(mix(theirs << 8 | plies << 2 | self.attacker << 1 | side) ^ own)

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def entry_of(self, key: u64) -> SolverEntryPtr:
        entry: SolverEntryPtr = self.table + ((key >> 32) * self.slots >> 32)
        return entry

    @cfunc
    @nogil
    @exceptval(check=False)
    def try_cells(
        self,
        counts: LineCountsPtr,
        side: i32,
        wanted: Arrangements,
        plies: i32,
        quiet_moves: i32,
        tt_cell: i32,
    ) -> Arrangements:
        """`solve`, by search."""
        attacking: bint = side == self.attacker
        safe: U32Ptr = self.lists + plies * 2 * CELLS
        order: U32Ptr = safe + CELLS
        win_cells: u64 = counts.win_cells[0] | counts.win_cells[1]
        plain: Arrangements = around(G, wanted) & safe_swaps(counts, side, attacking, safe)
        left: Arrangements = wanted
        if plain and not attacking and quiet_moves != FULL_WIDTH:
            if not quiet_moves:
                left &= ~around(G, plain)
                if not left:
                    return wanted
                plain = 0
            quiet_moves = max(quiet_moves - 1, 0)
        cells: u64 = G.all_cells ^ counts.stones[0] ^ counts.stones[1] if plain else win_cells
        if attacking and not quiet_moves and not counts.win_cells[side]:
            cells = cells & win_cells | forcing_cells(counts, side, cells)
        elif attacking and not counts.fives[side]:
            cells &= win_cells | viable_cells(counts, side, cells, (plies - 1) >> 1)
        count: i32 = self.list_cells(counts, side, cells, plies, tt_cell, order)
        tries: i32 = min(count, attack_width(plies, quiet_moves)) if attacking else count
        shared: bint = self.busy != NULL and quiet_moves >= MIN_SHARED_BUDGET and plies >= MIN_SHARED_PLIES
        deferred: i32 = 0  # these cells go to the front of `order`, which `take_best` has left
        i: i32 = 0
        while left and i < tries + deferred:
            cell: i32 = take_best(order + i, count - i) & 63 if i < tries else order[i - tries]
            i += 1
            swaps: Arrangements = around(G, left) & (safe[cell] if win_cells & bit(cell) else plain)
            if not swaps or not self.count_node():
                continue
            key: u64 = self.key_of(
                counts.stones[side ^ 1], counts.stones[side] | bit(cell), side ^ 1, plies - 1
            )
            if shared:
                if 1 < i <= tries and self.busy[key % BUSY_SLOTS] == key:
                    order[deferred] = cell
                    deferred += 1
                    continue
                self.busy[key % BUSY_SLOTS] = key
            prefetch(self.entry_of(key))
            place(counts, side, cell)
            swaps = self.try_swaps(counts + 1, side, left, swaps, plies - 1, quiet_moves)
            if shared:
                self.busy[key % BUSY_SLOTS] = 0
            if swaps:
                self.killers[plies] = self.best_cell = cell
                self.best_swaps = swaps
                left &= ~around(G, swaps)
        return wanted ^ left

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def count_node(self) -> bint:
        """False once a limit is reached."""
        if self.nodes >= self.node_limit or (not self.nodes & 1023 and self.clock.past(self.deadline)):
            self.stopped = True
        self.nodes += not self.stopped
        return not self.stopped

    @cfunc
    @nogil
    @exceptval(check=False)
    def list_cells(
        self, counts: LineCountsPtr, side: i32, cells: u64, plies: i32, tt_cell: i32, out: U32Ptr
    ) -> i32:
        """Lists `order << 6 | cell`. Cells on no useful line are left out, unless there is no other."""
        if not cells:
            return 0
        own_lanes: u64 = within((plies + 1) >> 1)
        their_lanes: u64 = within(plies >> 1)
        own_weights: u64 = ATTACKER_OWN if side == self.attacker else DEFENDER_OWN
        their_weights: u64 = ATTACKER_THEIRS if side == self.attacker else DEFENDER_THEIRS
        killer: i32 = self.killers[plies]
        count: i32 = 0
        while cells:
            cell: i32 = lsb(cells)
            cells &= cells - 1
            own: u64 = counts.tally[side][cell] & own_lanes
            theirs: u64 = counts.tally[side ^ 1][cell] & their_lanes
            order: u32 = weigh(own, own_weights) + weigh(theirs, their_weights)
            out[count] = (
                order + TT_CELL_BONUS * (cell == tt_cell) + KILLER_BONUS * (cell == killer)
            ) << 6 | cell
            count += own | theirs != 0
        return max(count, 1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def try_swaps(
        self,
        counts: LineCountsPtr,
        side: i32,
        wanted: Arrangements,
        swaps: Arrangements,
        plies: i32,
        quiet_moves: i32,
    ) -> Arrangements:
        """Swaps that reach the goal after a stone. A few that cover all of `wanted` are searched first."""
        few: Arrangements = 0
        uncovered: Arrangements = wanted & around(G, swaps) if quiet_moves else 0
        while uncovered:
            options: Arrangements = swaps & around(G, uncovered & (0 - uncovered))
            few |= options & (0 - options)
            uncovered &= ~around(G, few)
        good: Arrangements = few & ~self.solve(counts, side ^ 1, few, plies, quiet_moves) if few else 0
        swaps &= ~few & around(G, wanted & ~around(G, good))
        return good | swaps & ~self.solve(counts, side ^ 1, swaps, plies, quiet_moves) if swaps else good
