"""Labels from our own search: quick games inside one process, with each score drawn towards what followed."""

from math import log, tanh
from random import Random
from typing import NamedTuple

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.deepening import Deepening
from plyworks.engines.core.line import Line
from plyworks.engines.core.network_file import SCORE_UNIT
from plyworks.engines.core.result import Result
from plyworks.engines.core.root import Root
from plyworks.engines.core.tt import TranspositionTable
from plyworks.engines.core.worker import Worker
from scripts.training.recipe import load_recipe
from scripts.training.samples import Row, SampleWriter

OPENING_PLIES = 2, 14
WANDER = 0.02  # the chance of a random move after the opening
LOPSIDED = 4  # a game ends after eight plies in a row beyond this many times the recipe's scale
MOST_EDGE = 0.998


class SelfPlayTask(NamedTuple):
    game: str
    shard: int  # also the seed
    nodes: int
    samples: int


class Step(NamedTuple):
    row: Row | None  # None for a position that is not kept
    edge: float  # the search's view of the mover's chances, from -1 to 1
    followed: bool  # whether the game went on with the search's move


class SelfPlayer:
    def __init__(self, task: SelfPlayTask) -> None:
        self.nodes, self.random, self.recipe = task.nodes, Random(task.shard), load_recipe(task.game)
        self.game, self.table, self.clock = self.recipe.start(), TranspositionTable(1), Clock()
        self.worker = Worker(self.recipe.parameters, self.game.max_moves)
        self.samples = SampleWriter(self.recipe)

    def play_game(self) -> None:
        game, opening = self.game, self.random.randint(*OPENING_PLIES)
        steps: list[Step] = []
        lopsided = 0
        while game.result() is Result.NONE and not self.recipe.is_stale(game) and lopsided < 8:
            moves = game.root_moves()
            if game.ply < opening:
                game.play(self.random.choice(moves))
                continue
            line = self._think(moves)
            move = self.random.choice(moves) if self.random.random() < WANDER else line.pv[0]
            row = self.samples.row(game)
            steps.append(Step(row, tanh(line.score / self.recipe.scale / 2), move == line.pv[0]))
            lopsided = lopsided + 1 if abs(line.score) > LOPSIDED * self.recipe.scale else 0
            game.play(move)
        self.label(steps, None if lopsided == 8 else self._final_edge())
        while game.ply:
            game.undo()

    def _think(self, moves: list[int]) -> Line:
        """Finishes the depth that passes half of the nodes. An only move gets one ply."""
        self.table.new_search()
        self.worker.begin(self.game, self.table, self.clock, 4 * self.nodes)
        root = Root(self.worker, moves, ())
        lines = [root.first_line()]
        for lines in Deepening(self.worker, root).depths(1, 20):  # noqa: B007
            if 2 * self.worker.nodes >= self.nodes or len(moves) == 1:
                break
        return lines[0]

    def _final_edge(self) -> float:
        """A stale game counts as drawn."""
        result = self.game.result()
        return 0 if result is Result.NONE else 2 * result.points(self.game.turn) - 1

    def label(self, steps: list[Step], later: float | None) -> None:
        """Backwards from the end. What came after a random move says nothing of the position before it."""
        for row, edge, followed in reversed(steps):
            later = edge - self.recipe.td_lambda * (edge + later) if followed and later is not None else edge
            if row:
                kept = min(max(later, -MOST_EDGE), MOST_EDGE)
                self.samples.add(row, round(SCORE_UNIT * log((1 + kept) / (1 - kept))))


def selfplay_shard(task: SelfPlayTask) -> tuple[int, bytes]:
    """The shard's number, and its samples."""
    player = SelfPlayer(task)
    while len(player.samples) < task.samples:
        player.play_game()
    return task.shard, player.samples.data()
