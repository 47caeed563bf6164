"""Proves or refutes that one side, the attacker, wins within so many plies.

A node is a set of stones. It is searched for a whole set of arrangements at once, so the six swaps of
a stone share its work and its table entry. `patience` is how often the attacker may leave the defender
a free move: 0 finds wins by threats alone, and EXACT is a complete search. A win holds at any patience.
"""

from cython import NULL, bint, cast, cclass, cfunc, declare, double, exceptval, final, inline, nogil, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.plyworks.engines.core.bits import U32Ptr, bit, i32, lsb, mix, u32, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.pentago.geometry import geometry
from cython.cimports.plyworks.engines.pentago.sight import fives_at_once, place, safe_swaps
from cython.cimports.plyworks.engines.pentago.types import (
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


COMPLETE = EXACT  # for Python code
G = declare(GeometryPtr, geometry())
HALVING = declare(u64, lanes(1, 2, 4, 8, 16))
ANY = declare(u32, 0xFFFFFF)  # every arrangement
# How each side orders its cells. A defender does best to make threats of its own, which leave one reply.
ATTACKER_OWN = declare(u64, lanes(2, 4, 8, 32, 60))
ATTACKER_THEIRS = declare(u64, lanes(2, 4, 8, 16, 60))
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
def promising_cells(sight: SightPtr, side: i32, cells: u64, later_stones: i32) -> u64:
    """The attacker's cells after which the defender's best block does not settle the matter by chances."""
    useful: u64 = within(later_stones)
    first: i32 = 0
    second: i32 = 0
    rest: u64 = cells
    while rest:
        block: i32 = weigh(sight.tally[side][lsb(rest)] & useful, HALVING)
        rest &= rest - 1
        second = max(second, min(first, block))
        first = max(first, block)
    rest = cells
    while rest:
        cell: i32 = lsb(rest)
        rest &= rest - 1
        tally: u64 = sight.tally[side][cell]
        chances: i32 = weigh((sight.total[side] - tally + (tally << LANE)) & useful, HALVING)
        chances -= second if cast(i32, weigh(tally & useful, HALVING)) == first else first
        cells ^= cast(u64, chances < 16) << cell
    return cells


@cfunc
@inline
@nogil
@exceptval(check=False)
def forcing_cells(sight: SightPtr, side: i32, cells: u64) -> u64:
    """Those that make a line of four."""
    forcing: u64 = 0
    cell: i32
    for cell in range(CELLS):
        forcing |= cast(u64, sight.tally[side][cell] & within(2) != 0) << cell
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


@final
@cclass
class Solver(Memory):
    """With no table and no `limit`, it still serves for short forcing wins."""

    def __init__(self, megabytes: double = 0) -> None:
        self.slots = min(int(megabytes * 2**20) // sizeof(Proof), 2**32)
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

    def forget(self) -> None:
        if self.nodes and self.slots:
            memset(self.table, 0, self.slots * sizeof(Proof))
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
        self, sight: SightPtr, side: i32, wanted: Arrangements, plies: i32, patience: i32
    ) -> Arrangements:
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
            return reached | self.probe_tt(sight, side, wanted ^ reached, plies, patience)
        return reached | self.try_cells(sight, side, wanted ^ reached, plies, patience, CELLS)

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe_tt(
        self, sight: SightPtr, side: i32, wanted: Arrangements, plies: i32, patience: i32
    ) -> Arrangements:
        """`try_cells`, for what the table does not know."""
        key: u64 = mix(mix(sight.stones[0] << 8 | plies << 2 | self.attacker << 1 | side) ^ sight.stones[1])
        entry: ProofPtr = self.table + ((key >> 32) * self.slots >> 32)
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
            reached: Arrangements = 0
            if attacking and patience > 1 and plies >= 13:  # a quick look for an easy win comes first
                reached = self.try_cells(sight, side, unknown, plies, 1, hint)
            if reached != unknown:
                reached |= self.try_cells(sight, side, unknown ^ reached, plies, patience, hint)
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
        """`solve`, by search."""
        attacking: bint = side == self.attacker
        safe: U32Ptr = self.lists + plies * 2 * CELLS
        order: U32Ptr = safe + CELLS
        hot: u64 = sight.hot[0] | sight.hot[1]
        plain: Arrangements = around(G, wanted) & safe_swaps(sight, side, attacking, safe)
        left: Arrangements = wanted
        if plain and not attacking and patience != EXACT:
            if not patience:
                left &= ~around(G, plain)
                if not left:
                    return wanted
                plain = 0
            patience = max(patience - 1, 0)
        cells: u64 = G.all_cells ^ sight.stones[0] ^ sight.stones[1] if plain else hot
        if attacking and not patience and not sight.hot[side]:
            cells = cells & hot | forcing_cells(sight, side, cells)
        elif attacking and not sight.fives[side]:
            cells &= hot | promising_cells(sight, side, cells, (plies - 1) >> 1)
        count: i32 = self.list_cells(sight, side, cells, plies, hint, order)
        tries: i32 = min(count, 3 + patience) if attacking and 0 < patience < EXACT else count
        i: i32
        for i in range(tries):
            cell: i32 = take_best(order + i, count - i) & 63
            swaps: Arrangements = around(G, left) & (safe[cell] if hot & bit(cell) else plain)
            if swaps and self.may_go_on():
                place(sight, side, cell)
                swaps = self.try_swaps(sight + 1, side, left, swaps, plies - 1, patience)
                if swaps:
                    self.killers[plies] = self.best_cell = cell
                    self.best_swaps = swaps
                    left &= ~around(G, swaps)
                    if not left:
                        break
        return wanted ^ left

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def may_go_on(self) -> bint:
        """Counts a node."""
        if self.nodes >= self.node_limit or (not self.nodes & 1023 and self.clock.past(self.deadline)):
            self.stopped = True
        self.nodes += not self.stopped
        return not self.stopped

    @cfunc
    @nogil
    @exceptval(check=False)
    def list_cells(self, sight: SightPtr, side: i32, cells: u64, plies: i32, hint: i32, out: U32Ptr) -> i32:
        """Lists the cells worth a stone, each under its promise. Any cell beats one on no useful line."""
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
            own: u64 = sight.tally[side][cell] & own_lanes
            theirs: u64 = sight.tally[side ^ 1][cell] & their_lanes
            promise: u32 = weigh(own, own_weights) + weigh(theirs, their_weights)
            out[count] = (promise + 8192 * (cell == hint) + 4 * (cell == killer)) << 6 | cell
            count += own | theirs != 0
        return max(count, 1)

    @cfunc
    @nogil
    @exceptval(check=False)
    def try_swaps(
        self, sight: SightPtr, side: i32, wanted: Arrangements, swaps: Arrangements, plies: i32, patience: i32
    ) -> Arrangements:
        """Swaps that reach the goal after a stone. It tries first a few that would serve all the wanted."""
        few: Arrangements = 0
        unserved: Arrangements = wanted & around(G, swaps) if patience else 0
        while unserved:
            options: Arrangements = swaps & around(G, unserved & (0 - unserved))
            few |= options & (0 - options)
            unserved &= ~around(G, few)
        good: Arrangements = few & ~self.solve(sight, side ^ 1, few, plies, patience) if few else 0
        swaps &= ~few & around(G, wanted & ~around(G, good))
        return good | swaps & ~self.solve(sight, side ^ 1, swaps, plies, patience) if swaps else good
