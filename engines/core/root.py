"""The root of the search: its list of moves, and the aspiration window round it."""

from collections.abc import Sequence

from cython import address, cast, cclass, declare, nogil
from cython.cimports.plyworks.engines.core.bits import clamp, i32, magnitude, u64
from cython.cimports.plyworks.engines.core.frame import Node, Picker
from cython.cimports.plyworks.engines.core.node import load_entry, static_eval
from cython.cimports.plyworks.engines.core.search import search_move
from cython.cimports.plyworks.engines.core.types import (
    INFINITE,
    MATE,
    MATE_BOUND,
    NO_MOVE,
    QUIET,
    WIN_BOUND,
    Candidate,
    Move,
    Score,
)
from cython.cimports.plyworks.engines.core.worker import Worker

from plyworks.engines.core.line import Line


@cclass
class RootMove:
    candidate = declare(Candidate)
    kind = declare(i32)
    nodes = declare(u64)  # spent on it in this search
    lowest = declare(Score)
    highest = declare(Score)

    def __init__(self, w: Worker, move: Move) -> None:
        self.kind = w.game.find_move(w.game.short_key(move), w.root.moves)
        if self.kind:
            self.candidate = w.root.moves[0]
        self.kind = self.kind or QUIET
        self.candidate.move = move
        self.lowest, self.highest = w.game.root_bounds(move)


def effort(move: RootMove) -> int:
    return move.nodes


@cclass
class Root:
    """One thread's root moves. The best lines' moves come first, and the rest by the effort they took."""

    w = declare(Worker)
    node = declare(Node)
    moves = declare(list)
    omitted = declare(list)

    def __init__(self, w: Worker, moves: Sequence[int], omitted: Sequence[int]) -> None:
        """The `omitted` moves join the others once those all lose."""
        self.omitted = list(omitted)
        self.w = w
        self.moves = [RootMove(w, move) for move in moves]
        self.node.frame = w.root
        self.node.pv_node = self.node.tt_pv = self.node.improving = True
        load_entry(w, address(self.node))
        static_eval(w, address(self.node))
        for move in moves:
            if w.game.short_key(move) == self.node.entry.move:
                self.promote(move, 0)

    def rank_of(self, move: Move) -> int:
        return [cast(RootMove, each).candidate.move for each in self.moves].index(move)

    def promote(self, move: Move, rank: i32) -> None:
        self.moves.insert(rank, self.moves.pop(self.rank_of(move)))

    def add_omitted(self) -> None:
        self.moves += [RootMove(self.w, move) for move in self.omitted]
        self.omitted = []

    def first_line(self) -> Line:
        """Something to play before any search."""
        first: RootMove = self.moves[0]
        return Line((first.candidate.move,), 0 if self.w.game.threatened else self.node.estimate, None, 0)

    def is_likely(self, line: Line) -> bool:
        """Whether the line wins or loses, but without a proof."""
        return WIN_BOUND <= abs(line.score) < MATE_BOUND

    def share_of_best(self) -> float:
        """The part of all nodes that went to the best move."""
        return effort(self.moves[0]) / (self.w.nodes + 1.0)

    def aspiration(self, rank: i32, depth: i32, last: Line | None) -> Line | None:
        """The best line of the moves from `rank` on. If aborted, what it had proved, or None."""
        width: i32 = self.w.params.aspiration_window
        alpha: Score = -INFINITE
        beta: Score = INFINITE
        if (
            width
            and depth >= self.w.params.aspiration_depth
            and last is not None
            and abs(last.score) < WIN_BOUND
        ):
            width += abs(last.score) // self.w.params.aspiration_divisor
            alpha, beta = max(last.score - width, alpha), min(last.score + width, beta)
        fail_highs: i32 = 0
        found = None
        while True:
            line = self.search(rank, depth, min(fail_highs, 3), alpha, beta)
            if line is not None and line.score < beta:
                return line
            found = line if line is not None and line.score > -WIN_BOUND else found
            if self.w.aborted:
                return found
            width += width // 2 + 2
            if line is None:
                beta = (alpha + beta) // 2 + 1
                alpha = max(self.node.best - width, -INFINITE)
                fail_highs = 0
                found = None
            else:
                beta = min(line.score + width, INFINITE)
                fail_highs += 1

    def prove_win(self, plies: i32) -> Line | None:
        """A win within so many plies, by an exhaustive search. Unless that is aborted, None refutes one."""
        self.add_omitted()
        self.w.set_exhaustive(True)
        line = self.search(0, min(plies, self.w.params.max_height), 0, MATE - plies - 1, INFINITE)
        self.w.set_exhaustive(False)
        return line

    def prove(self, rank: i32, depth: i32, claim: Line) -> Line | None:
        """A line that proves the claim against every legal defence. A win is no slower than one claimed."""
        self.w.proving = True
        if claim.score > 0:
            line = self.search(rank, depth, 0, max(claim.score, MATE_BOUND) - 1, INFINITE)
        else:
            line = self.search(rank, depth, 0, -INFINITE, 1 - MATE_BOUND)
        self.w.proving = False
        return line if line is not None and line.mate is not None else None

    def search(self, rank: i32, depth: i32, reduction: i32, alpha: Score, beta: Score) -> Line | None:
        """The best line that beats alpha, whose move goes to `rank`."""
        self.w.set_depth(depth)
        self.node.depth = max(depth - reduction, 1)
        self.node.alpha = alpha
        self.node.beta = beta
        self.node.best = -INFINITE
        self.node.tried = 0
        self.w.root[2].cutoffs = 0
        self.moves[rank + 1 :] = sorted(self.moves[rank + 1 :], key=effort, reverse=True)
        line = None
        index: i32 = rank
        while index < len(self.moves):
            score: Score = self.search_one(self.moves[index])
            if self.w.aborted:
                break
            self.node.best = max(self.node.best, score)
            if score > self.node.alpha:
                self.node.alpha = score
                line = self.line_after(self.moves[index], score, depth)
                self.moves.insert(rank, self.moves.pop(index))
                if score >= beta:
                    break
            index += 1
            if index == len(self.moves) and self.node.best <= -WIN_BOUND:
                self.add_omitted()
        if depth == 1:
            self.w.next_poll = 0
        if self.w.aborted and self.node.best <= -WIN_BOUND:
            return None  # a move that was not reached may escape the mate
        return line

    def search_one(self, move: RootMove) -> int:
        picker = declare(Picker)
        picker.current = move.candidate
        picker.kind = move.kind
        picker.killer_move = NO_MOVE
        before: u64 = self.w.nodes
        score: Score
        with nogil:
            history: i32 = self.w.history.score(self.w.root, address(picker.current), picker.kind)
            score = search_move(self.w, address(self.node), address(picker), history, 0)
        move.nodes += self.w.nodes - before
        return score if magnitude(score) >= MATE_BOUND else clamp(score, move.lowest, move.highest)

    def line_after(self, move: RootMove, score: Score, depth: i32) -> Line:
        rest = [self.w.root[1].pv[i] for i in range(self.w.root[1].pv_length)]
        mate = MATE - score if score >= MATE_BOUND else -MATE - score if score <= -MATE_BOUND else None
        return Line((move.candidate.move, *rest), score, mate, depth)
