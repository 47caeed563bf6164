"""Proves or refutes that one side, the attacker, wins within so many plies.

A node is a set of stones. It is searched for a whole set of arrangements at once, so the six swaps of
a stone share its work and its table entry. `patience` is how often the attacker may leave the defender
a free move: 0 finds wins by threats alone, and EXACT is a complete search. A win holds at any patience.
"""

from cython import NULL, bint, cast, cclass, cfunc, declare, double, exceptval, final, inline, nogil, sizeof
from cython.cimports.engines.core.bits import U32Ptr, bit, i32, lsb, mix, u32, u64
from cython.cimports.engines.core.clock import Clock
from cython.cimports.engines.core.memory import Memory
from cython.cimports.engines.pentago.geometry import geometry
from cython.cimports.engines.pentago.sight import fives_at_once, place, safe_swaps
from cython.cimports.engines.pentago.types import (
    CELLS,
    EXACT,
    LANE,
    Arrangements,
    GeometryPtr,
    Proof,
    ProofPtr,
    SightPtr,
    around,
    weigh,
)


def lanes(*weights: int) -> int:
    """Packs the weights of lines with 0 to 4 stones for `weigh`."""
    return sum([weight * bit((4 - held) * LANE) for held, weight in enumerate(weights)])


G = declare(GeometryPtr, geometry())
HALVING = declare(u64, lanes(1, 2, 4, 8, 16))
ANY = declare(u32, 0xFFFFFF)


@cfunc
@inline
@nogil
@exceptval(check=False)
def within(stones: i32) -> u64:
    """The lanes of a tally whose lines can be completed with this many more stones."""
    return bit(5 * LANE) - bit(max(5 - stones, 0) * LANE)


@final
@cclass
class Solver(Memory):
    """With no table and no `limit`, it still serves for short forcing wins."""

    def __init__(self, megabytes: double = 0) -> None:
        self.slots = int(megabytes * 2**20) // sizeof(Proof)
        self.table: ProofPtr = NULL
        if self.slots:
            self.table = cast(ProofPtr, self.reserve(self.slots * sizeof(Proof)))
        self.lists: U32Ptr = cast(U32Ptr, self.reserve((CELLS + 1) * 2 * CELLS * sizeof(u32)))
        self.killers: U32Ptr = cast(U32Ptr, self.reserve((CELLS + 1) * sizeof(u32)))
        self.attacker = 0
        self.root: SightPtr = NULL
        self.best_cell = self.best_swaps = 0  # what reached the goal at the last node that did
        self.nodes = 0
        self.limit(Clock(), float("inf"), None)
        self.w1 = lanes(1, 3, 9, 27, 81)
        self.w2 = lanes(1, 3, 9, 27, 81)
        self.p1 = 3
        self.p2 = 1

    def limit(self, clock: Clock, deadline: double, nodes: int | None) -> None:
        """Searches stop when the clock is past the deadline, or after this many more nodes."""
        self.clock = clock
        self.deadline = deadline
        self.node_limit = self.nodes + (2**62 if nodes is None else min(max(nodes, 0), 2**62))
        self.stopped = False

    @cfunc
    @nogil
    @exceptval(check=False)
    def solve(self, sight: SightPtr, side: i32, wanted: Arrangements, plies: i32, patience: i32) -> Arrangements:
        """Those of the wanted arrangements in which the side to move reaches its goal.

        The attacker's goal is to win, and the defender's is anything else. The game is over in none of
        them, and has room for `plies`. The answer means nothing once `stopped` is set.
        """
        attacking: bint = side == self.attacker
        fives: Arrangements = fives_at_once(sight, side) if sight.hot[side] else sight.fives[side]
        goals: Arrangements = fives & ~sight.fives[side ^ 1] if attacking else fives
        if plies == 1 and not attacking:
            goals |= ANY & ~sight.fives[side ^ 1]
        reached: Arrangements = wanted & around(G, goals)
        if plies == 1 or reached == wanted:
            return reached
        # Erdos and Selfridge: a defender who keeps the attacker's chances below 1 blocks every line.
        chances: u32 = weigh(sight.total[self.attacker] & within((plies + attacking) >> 1), HALVING)
        if chances < (16 if attacking else 32) and not sight.fives[self.attacker]:
            return reached if attacking else wanted
        if self.slots and plies > 3 and sight != self.root:
            return reached | self.recall(sight, side, wanted ^ reached, plies, patience)
        return reached | self.try_cells(sight, side, wanted ^ reached, plies, patience, CELLS)

    @cfunc
    @nogil
    @exceptval(check=False)
    def key(self, sight: SightPtr, side: i32, plies: i32) -> u64:
        return mix(mix(sight.stones[0] << 8 | plies << 2 | self.attacker << 1 | side) ^ sight.stones[1])

    @cfunc
    @nogil
    @exceptval(check=False)
    def recall(self, sight: SightPtr, side: i32, wanted: Arrangements, plies: i32, patience: i32) -> Arrangements:
        """`try_cells`, for what the table does not know."""
        key: u64 = self.key(sight, side, plies)
        entry: ProofPtr = self.table + key % self.slots
        wins: Arrangements = 0
        fails: Arrangements = 0
        hint: i32 = CELLS
        if entry.key == key:
            wins = entry.wins & ANY
            fails = entry.fails & ANY if cast(i32, entry.fails >> 24) >= patience else 0
            hint = entry.wins >> 24
        attacking: bint = side == self.attacker
        unknown: Arrangements = wanted & ~(wins | fails)
        if unknown:
            reached: Arrangements = self.try_cells(sight, side, unknown, plies, patience, hint)
            if self.stopped:
                return 0
            wins |= reached if attacking else unknown ^ reached
            fails |= unknown ^ reached if attacking else reached
            entry.key = key
            entry.wins = wins | (self.killers[plies] if reached else hint) << 24
            entry.fails = fails | patience << 24
        return wanted & (wins if attacking else fails)

    @cfunc
    @nogil
    @exceptval(check=False)
    def try_cells(
        self, sight: SightPtr, side: i32, wanted: Arrangements, plies: i32, patience: i32, hint: i32
    ) -> Arrangements:
        attacking: bint = side == self.attacker
        safe: U32Ptr = self.lists + plies * 2 * CELLS
        order: U32Ptr = safe + CELLS
        hot: u64 = sight.hot[0] | sight.hot[1]
        plain: Arrangements = around(G, wanted) & safe_swaps(sight, side, attacking, safe)
        left: Arrangements = wanted
        if plain and not attacking and patience != EXACT:
            if not patience:
                left &= ~around(G, plain)
                plain = 0
            patience = max(patience - 1, 0)
        cells: u64 = G.all_cells ^ sight.stones[0] ^ sight.stones[1] if plain else hot
        count: i32 = self.list_cells(sight, side, cells, plies if patience or not attacking else -plies, hint, order) if left else 0
        if attacking and 0 < patience < EXACT:
            count = min(count, self.p1 + self.p2 * patience)
        i: i32
        j: i32
        for i in range(count):
            best: u32 = order[i]
            for j in range(i + 1, count):
                best, order[j] = max(best, order[j]), min(best, order[j])
            cell: i32 = best & 63
            swaps: Arrangements = around(G, left) & (safe[cell] if hot & bit(cell) else plain)
            if not swaps:
                continue
            place(sight, side, cell)
            self.nodes += 1
            if self.nodes > self.node_limit or (not self.nodes & 1023 and self.clock.past(self.deadline)):
                self.stopped = True
            good: Arrangements = 0 if self.stopped else self.try_swaps(sight + 1, side, left, swaps, plies - 1, patience)
            if good:
                self.killers[plies] = self.best_cell = cell
                self.best_swaps = good
                left &= ~around(G, good)
            if not left or self.stopped:
                break
        return wanted ^ left

    @cfunc
    @nogil
    @exceptval(check=False)
    def list_cells(self, sight: SightPtr, side: i32, cells: u64, plies: i32, hint: i32, out: U32Ptr) -> i32:
        """Lists the cells worth a stone, each under its promise. Any cell beats one on no useful line."""
        forcing: bint = plies < 0
        plies = max(plies, -plies)
        own_lanes: u64 = within((plies + 1) >> 1)
        their_lanes: u64 = within(plies >> 1)
        own_useful: u64 = within(2) if forcing and not sight.hot[side] else own_lanes
        their_useful: u64 = within(1) if forcing and not sight.hot[side] else their_lanes
        own_weights: u64 = self.w1 if side == self.attacker else self.w2
        their_weights: u64 = self.w2 if side == self.attacker else self.w1
        out[0] = lsb(cells) if cells else 0
        count: i32 = 0
        spare: i32 = cells != 0 and not forcing
        while cells:
            cell: i32 = lsb(cells)
            cells &= cells - 1
            own: u64 = sight.tally[side][cell] & own_lanes
            theirs: u64 = sight.tally[side ^ 1][cell] & their_lanes
            promise: u32 = weigh(own, own_weights) + weigh(theirs, their_weights)
            promise += 4096 * (cell == hint) + self.p3 * (cell == cast(i32, self.killers[plies]))
            out[count] = promise << 6 | cell
            count += own & own_useful | theirs & their_useful != 0
        return max(count, spare)

    @cfunc
    @nogil
    @exceptval(check=False)
    def try_swaps(
        self, sight: SightPtr, side: i32, wanted: Arrangements, swaps: Arrangements, plies: i32, patience: i32
    ) -> Arrangements:
        """Swaps that reach the goal after a stone: enough to serve all the wanted arrangements that any can."""
        good: Arrangements = 0
        if self.p4 >> (side == self.attacker) & 1:
            few: Arrangements = 0
            unserved: Arrangements = wanted & around(G, swaps)
            while unserved:
                options: Arrangements = swaps & around(G, unserved & (0 - unserved))
                few |= options & (0 - options)
                unserved &= ~around(G, few)
            good = few & ~self.solve(sight, side ^ 1, few, plies, patience)
            swaps &= ~few & around(G, wanted & ~around(G, good))
        if swaps:
            good |= swaps & ~self.solve(sight, side ^ 1, swaps, plies, patience)
        return good
