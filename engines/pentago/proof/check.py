"""Checks a book: its moves by the plain rules, and its leaves with the solver and with a second prover."""

from collections.abc import Iterator
from random import Random
from time import thread_time
from typing import NamedTuple

from plyworks.engines.core.result import Result
from plyworks.engines.pentago.book import Book
from plyworks.engines.pentago.coordinates import WHITE
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.proof.leaves import fresh_prover, nodes_to_prove
from plyworks.engines.pentago.proof.plain_prover import PlainProver
from plyworks.engines.pentago.proof.positions import key_of
from plyworks.engines.pentago.prover import Stopped
from plyworks.engines.pentago.root_solver import RootSolver
from plyworks.engines.pentago.rules import PentagoRules
from plyworks.engines.pentago.symmetry import canonical, move_after

SLACK = 20  # below a leaf, the solver has this many times a leaf's nodes
PLAIN_NODES = 20_000_000  # for each position that the plain prover tries

State = tuple[int, int, int]


class Flaw(Exception):
    """The book is no proof. The line leads from the root to where it fails."""

    def __init__(self, problem: str, line: tuple[int, ...]) -> None:
        super().__init__(problem, line)
        self.problem, self.line = problem, line


class Leaf(NamedTuple):
    root: State
    line: tuple[int, ...]  # from the root, up to and with White's last move in the book

    def game(self) -> Pentago:
        game = Pentago(*self.root)
        for move in self.line:
            game.play(move)
        return game


class Walk:
    """Plays every reply of Black's against the book. Of positions that are images, it follows one."""

    def __init__(self, book: Book, root: State) -> None:
        self.book, self.root = book, root
        self.game = PentagoRules(*root)
        self.seen: set[int] = set()
        self.replies = 0
        self.leaves = list(self._from(()))

    def _from(self, line: tuple[int, ...]) -> Iterator[Leaf]:
        game = self.game
        if game.result() is not Result.NONE:
            if game.result() is not Result.P1_WIN:
                raise Flaw("the game ends, and White has not won", line)
        elif game.turn != WHITE:
            for move in game.moves():
                self.replies += 1
                yield from self._after(line, move)
        elif (entry := self.book.find(*game.state()[:2])) is None:
            raise Flaw("the book has no move", line)
        elif not game.allows(entry.move):
            raise Flaw("the book's move is illegal", line)
        elif (key := key_of(game)) not in self.seen:
            self.seen.add(key)
            yield from (
                [Leaf(self.root, (*line, entry.move))] if entry.is_leaf else self._after(line, entry.move)
            )

    def _after(self, line: tuple[int, ...], move: int) -> Iterator[Leaf]:
        self.game.play(move)
        yield from self._from((*line, move))
        self.game.undo()


def solve_leaves(leaves: list[Leaf], leaf_nodes: int) -> tuple[list[int], float]:
    """The solver's nodes for each, on an empty table, and the processor's seconds for all."""
    started = thread_time()
    counts = []
    for leaf in leaves:
        game = leaf.game()
        game.undo()
        key, symmetry = canonical(*game.state()[:2])
        nodes = nodes_to_prove(key, move_after(leaf.line[-1], symmetry), leaf_nodes)
        if nodes is None:
            raise Flaw("the solver does not prove that the last move wins", leaf.line)
        counts.append(nodes)
    return counts, thread_time() - started


def confirm(leaf: Leaf, leaf_nodes: int, seed: int) -> tuple[int, float]:
    """How many plies below the leaf the plain prover confirms the win, and the processor's seconds.

    Where it cannot decide, Black plays at random, the solver answers, and it tries again.
    """
    started, random = thread_time(), Random(f"{seed} {leaf}")
    game, line, prover = leaf.game(), leaf.line, PlainProver()
    while (won := prover.white_has_won(*game.state()[:2], PLAIN_NODES)) is None:
        line = (*line, random.choice(game.root_moves()))
        game.play(line[-1])
        if game.result() is Result.NONE:
            line = (*line, _solver_move(game, SLACK * leaf_nodes, line))
            game.play(line[-1])
    if not won:
        raise Flaw("the plain prover finds that White does not win", line)
    return len(line) - len(leaf.line), thread_time() - started


def _solver_move(game: Pentago, nodes: int, line: tuple[int, ...]) -> int:
    try:
        win = RootSolver(fresh_prover(game, nodes)).find_win()
    except Stopped:
        win = None
    if win is None:
        raise Flaw("the solver finds no win", line)
    return win.pv[0]
