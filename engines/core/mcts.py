"""Monte-Carlo tree search for any Game: the playouts, and the tree that UCT grows from them."""

from collections.abc import Sequence

from cython import cast, cclass, cfunc, declare, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.libc.math import log, sqrtf
from cython.cimports.plyworks.engines.core.bits import IntPtr, f32, i32, mix, u32, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import LOST, ONGOING, WON, Move, MovePtr
from cython.cimports.plyworks.engines.core.uct_node import TreeNode, TreeNodePtr

LONGEST = declare(i32, 500)  # plies in a playout, after which it is a draw; and in the tree


@cfunc
@inline
@nogil
@exceptval(check=False)
def points_for(outcome: i32) -> i32:
    return 2 if outcome == WON else 0 if outcome == LOST else 1


@cclass
class Playout(Memory):
    """Plays a game out with random moves. A game may subclass it, for speed or for sense."""

    def __init__(self, game: Game, seed: u64) -> None:
        self.game = game
        self.counter = seed  # `mix` of it is the next random number
        self.moves: MovePtr = cast(MovePtr, self.reserve(game.max_moves * sizeof(Move)))
        self.played: MovePtr = cast(MovePtr, self.reserve(LONGEST * sizeof(Move)))

    def sample(self) -> int:
        """One playout's points for the side to move: 2 for a win, 1 for a draw."""
        outcome: i32 = self.game.outcome()
        return self.finish() if outcome == ONGOING else points_for(outcome)

    @cfunc
    @nogil
    @exceptval(check=False)
    def finish(self) -> i32:
        """`sample`, for a game that is not over. It leaves the game as it was."""
        side: i32 = self.game.turn
        outcome: i32 = ONGOING
        length: i32 = 0
        while outcome == ONGOING and length < LONGEST:
            self.counter += 1
            self.played[length] = self.moves[mix(self.counter) % cast(u64, self.game.legal_moves(self.moves))]
            self.game.make(self.played[length])
            length += 1
            outcome = self.game.outcome()
        points: i32 = points_for(outcome) if self.game.turn == side else 2 - points_for(outcome)
        while length:
            length -= 1
            self.game.unmake(self.played[length])
        return points


@final
@cclass
class Tree(Memory):
    """A UCT tree over the playout's game, whose root has the given legal moves.

    A leaf gets its children once it has had a visit for each of its siblings, so the tree grows by about
    a node a playout. At `depth`, or when its memory is full, it stops growing, and the playouts go on.
    """

    def __init__(
        self, playout: Playout, moves: Sequence[int], megabytes: int, depth: int | None = None
    ) -> None:
        self.playout = playout
        self.game = playout.game
        if not 0 < len(moves) <= self.game.max_moves or not set(moves) <= set(self.game.moves()):
            raise ValueError("the root needs legal moves")
        room = (megabytes << 20) // (sizeof(TreeNode) + sizeof(i32))
        self.capacity = min(max(room, len(moves) + 1), 2**31)
        self.nodes: TreeNodePtr = cast(TreeNodePtr, self.reserve(cast(u64, self.capacity) * sizeof(TreeNode)))
        # Each node's UCB1 value, with its place among its siblings in the low bits: selection is one `max`.
        self.ucb_values: IntPtr = cast(IntPtr, self.reserve(cast(u64, self.capacity) * sizeof(i32)))
        self.index_bits = int(self.game.max_moves).bit_length()
        self.used = 1
        self.deepest = 1
        self.max_height = LONGEST if depth is None else min(max(depth, 1), LONGEST)
        for index, move in enumerate(moves):
            playout.moves[index] = move
        self.expand(self.nodes, playout.moves, len(moves))

    def playouts(self) -> int:
        return self.nodes.visits

    def fullness(self) -> int:
        """Per mille."""
        return cast(u64, self.used) * 1000 // self.capacity

    def grow(self, playouts: u64, clock: Clock) -> None:
        """Runs this many playouts, or fewer if the clock passes its soft limit."""
        done: u64 = 0
        with nogil:
            while done < playouts and (done & 15 or not clock.past(clock.soft)):
                self.descend(self.nodes, 0, 1)
                done += 1

    def lines(self) -> list[tuple[float, tuple[int, ...]]]:
        """Each root move's win rate, -1 if it has had no playout, with its most visited line."""
        lines = []
        for index in range(self.nodes.children):
            node: TreeNodePtr = self.nodes + self.nodes.first_child + cast(u32, index)
            rate = node.points / (2.0 * node.visits) if node.visits else -1.0
            line = [node.move]
            while node.children:
                children: TreeNodePtr = self.nodes + node.first_child
                count: u32 = node.children
                node = children
                i: u32
                for i in range(count):
                    if children[i].visits > node.visits:
                        node = children + i
                line.append(node.move)
            lines.append((rate, tuple(line)))
        return lines

    @cfunc
    @nogil
    @exceptval(check=False)
    def expand(self, node: TreeNodePtr, moves: MovePtr, count: i32) -> void:
        """Adds the children in a random order, which is how they are first tried."""
        node.first_child = self.used
        node.children = count
        self.used += count
        children: TreeNodePtr = self.nodes + node.first_child
        i: i32
        for i in range(count):
            self.playout.counter += 1
            other: u64 = (mix(self.playout.counter) >> 32) * (i + 1) >> 32
            children[i].move = children[other].move
            children[other].move = moves[i]

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def rate(self, parent: TreeNodePtr, index: i32) -> void:
        child: TreeNodePtr = self.nodes + parent.first_child + index
        ucb_value: f32 = 15  # above any value of a visited child
        if child.visits:
            share: f32 = cast(f32, 1) / child.visits
            ucb_value = cast(f32, 0.5) * child.points * share + parent.exploration * sqrtf(share)
        scaled: i32 = cast(i32, ucb_value * (1 << 27 - self.index_bits))
        self.ucb_values[parent.first_child + index] = scaled << self.index_bits | index

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def select(self, node: TreeNodePtr) -> i32:
        count: i32 = node.children
        i: i32
        if node.visits >= node.stale_at:
            node.stale_at = node.visits + node.visits // 4 + 1
            node.exploration = sqrtf(2 * log(node.visits + 1))
            for i in range(count):
                self.rate(node, i)
        ucb_values: IntPtr = self.ucb_values + node.first_child
        best: i32 = 0
        for i in range(count):
            best = max(best, ucb_values[i])
        return best & (1 << self.index_bits) - 1

    @cfunc
    @nogil
    @exceptval(check=False)
    def descend(self, node: TreeNodePtr, siblings: u32, height: i32) -> i32:
        """One playout through this node. Returns its points for the side to move."""
        outcome: i32 = ONGOING if node.children else self.game.outcome()
        may_expand: i32 = outcome == ONGOING and not node.children and node.visits >= siblings
        if may_expand and self.used + self.game.max_moves <= self.capacity and height <= self.max_height:
            self.expand(node, self.playout.moves, self.game.legal_moves(self.playout.moves))
            self.deepest = max(self.deepest, height)
        points: i32
        if node.children:
            index: i32 = self.select(node)
            child: TreeNodePtr = self.nodes + node.first_child + index
            self.game.make(child.move)
            points = 2 - self.descend(child, node.children, height + 1)
            self.game.unmake(child.move)
            self.rate(node, index)
        else:
            points = self.playout.finish() if outcome == ONGOING else points_for(outcome)
        node.visits += 1
        node.points += 2 - points
        return points
