"""The style `pvs`: a narrow principal variation search to the end of the game, which scores outcomes only."""

from cython import bint, cast, cclass, cfunc, declare, exceptval, final, nogil, sizeof
from cython.cimports.plyworks.engines.core.bits import IntPtr, i32, u64
from cython.cimports.plyworks.engines.core.clock import Clock
from cython.cimports.plyworks.engines.core.memory import Memory
from cython.cimports.plyworks.engines.core.types import INFINITE, LOST, MATE, ONGOING, Score
from cython.cimports.plyworks.engines.gomoku.rules import GomokuRules
from cython.cimports.plyworks.engines.gomoku.types import MAX_CELLS
from cython.cimports.plyworks.engines.gomoku.windows import Windows

from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Reporter
from plyworks.engines.gomoku.basic import BASIC_TWO

ROOT_WIDTH = declare(i32, 6)  # one less at each ply, down to 1


@final
@cclass
class Tree(Memory):
    board = declare(GomokuRules)
    windows = declare(Windows)
    clock = declare(Clock)
    lists = declare(IntPtr)
    max_height = declare(i32)
    max_nodes = declare(u64)
    nodes = declare(u64)
    aborted = declare(bint)

    def __init__(self, board: GomokuRules, limits: Limits, clock: Clock) -> None:
        self.board, self.windows, self.clock = board, Windows(board, BASIC_TWO), clock
        self.lists = cast(IntPtr, self.reserve(8 * (MAX_CELLS + 1) * sizeof(i32)))
        self.max_height = min(
            [max(plies, 1) for plies in (limits.depth, limits.mate, 1000) if plies is not None]
        )
        self.max_nodes = limits.most_nodes
        self.nodes = 0
        self.aborted = False

    @cfunc
    @nogil
    @exceptval(check=False)
    def after(self, cell: i32, height: i32, alpha: Score, beta: Score) -> Score:
        """The score, for the side to move at `height`, of playing on a cell."""
        if self.nodes >= self.max_nodes or (self.nodes % 256 == 255 and self.clock.expired()):
            self.aborted = True
        if self.aborted:
            return 0
        self.nodes += 1
        self.windows.place(cell, self.board.turn, 1)
        self.board.make(self.board.moves_by_cell[cell])
        score: Score = -self.search(height + 1, -beta, -alpha)
        self.board.unmake(self.board.moves_by_cell[cell])
        self.windows.place(cell, self.board.turn, -1)
        return score

    @cfunc
    @nogil
    @exceptval(check=False)
    def search(self, height: i32, alpha: Score, beta: Score) -> Score:
        outcome: i32 = self.board.outcome()
        if outcome != ONGOING or height >= self.max_height:
            return height - MATE if outcome == LOST else 0
        cells: IntPtr = self.lists + 8 * height
        i: i32
        for i in range(self.windows.top_cells(max(ROOT_WIDTH - height, 1), cells)):
            score: Score = self.after(cells[i], height, alpha, alpha + 1 if i else beta)
            if i and alpha < score < beta:
                score = self.after(cells[i], height, alpha, beta)
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return alpha


def search_root(tree: Tree, moves: list[int]) -> tuple[int, int]:
    """The best of the moves searched in time, and its score. The first wins a tie."""
    best = moves[0]
    alpha: Score = -INFINITE
    score: Score
    for move in moves[:ROOT_WIDTH]:
        cell: i32 = tree.board.cells_by_move[move]
        with nogil:
            score = tree.after(cell, 0, alpha, INFINITE)
        if score > alpha and not tree.aborted:
            best, alpha = move, score
    return best, 0 if alpha == -INFINITE else alpha


class Pvs(Player):
    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        tree: Tree = Tree(cast(GomokuRules, game.copy()), limits, clock)
        moves = list(limits.moves or game.moves())
        self.random.shuffle(moves)
        moves.sort(key=tree.windows.vector, reverse=True)
        move, score = search_root(tree, moves)
        # The lines are too narrow to prove anything, so the score is never given as a mate.
        plies = MATE - abs(score)
        moves_left = f"{(plies + 1) // 2} move{'s' * (plies > 2)}"
        end = (
            f"end in a {'win' if score > 0 else 'loss'} in {moves_left}" if score else "win for neither side"
        )
        reason = f"The few lines that were tried {end}."
        shown = 0 if not score else 1000 - plies if score > 0 else plies - 1000
        report(Report((move,), shown, nodes=tree.nodes, reason=reason, scored=bool(score)))
        return move
