"""The second stage: labels positions near those of the games.

From each position of a game, a short side line is played. At each step the teacher searches a few random
moves, and the position at the end of each one's line, if it is calm, gets its score. These look like the
positions that a search evaluates, and one question gives several labels.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from plyworks.adapters import registry
from plyworks.arena.launch import default_dialect
from plyworks.engines.core.game import Game
from scripts.training.recipe import load_recipe
from scripts.training.samples import SampleWriter
from scripts.training.teacher import Answer, Student, teach

MOVES_A_QUESTION = 5
MOST_SCORE = 2000
DECIDED = 400  # a side line ends beyond this score


class LabelTask(NamedTuple):
    game: str
    shard: int  # also the seed
    teacher: Sequence[str]
    limit: str
    steps: int  # of the longest side line
    games: str


class Labeller:
    def __init__(self, task: LabelTask) -> None:
        self.task = task
        self.adapter = registry.load(task.game)
        self.recipe = load_recipe(task.game)
        self.position = self.recipe.position or self.adapter.format_position
        self.random = Random(task.shard)
        self.samples = SampleWriter(self.recipe)

    def walk(self, line: str) -> Student:
        game = self.adapter.start()
        for text in line.split():
            played = self.adapter.parse_move(game, text)
            if game.ply >= 4:
                yield from self._side_line(game, played)
            game.play(played)

    def _side_line(self, game: Game, played: int) -> Student:
        """The game's own move is labelled too, but the side line leaves it."""
        start = game.ply
        for step in range(min(1 + start // 16, self.task.steps)):  # openings repeat, and endings are scarce
            moves = self._candidates(game, [] if step else [played])
            if not moves:
                break
            names = {self.adapter.format_move(move): move for move in moves}
            answers = yield self.position(game), f"{self.task.limit} searchmoves {' '.join(names)}"
            for answer in answers:
                self._keep(game, names[answer.pv[0]], answer)
            onward = [answer for answer in answers if step or names[answer.pv[0]] != played]
            if not onward or onward[0].score is None or abs(onward[0].score) > DECIDED:
                break
            game.play(names[onward[0].pv[0]])
        _rewind(game, start)

    def _candidates(self, game: Game, chosen: list[int]) -> list[int]:
        """Mostly moves that give nothing away."""
        moves = game.moves()
        while moves and len(chosen) < MOVES_A_QUESTION:
            move = moves.pop(int(self.random.random() * len(moves)))
            if move not in chosen and (self.random.random() < 0.08 or self._calms(game, move)):
                chosen.append(move)
        return chosen

    def _calms(self, game: Game, move: int) -> bool:
        game.play(move)
        is_calm = self.recipe.is_calm(game)
        game.undo()
        return is_calm

    def _keep(self, game: Game, move: int, answer: Answer) -> None:
        """A score of exactly 0 is usually a draw by rule, which says nothing about the evaluation."""
        if not answer.score or abs(answer.score) > MOST_SCORE:
            return
        start = game.ply
        game.play(move)
        for text in answer.pv[1:]:
            game.play(self.adapter.parse_move(game, text))
        # A line that the teacher's table cut short ends before the capture that its score counts.
        if row := self.samples.row(game):
            self.samples.add(row, -answer.score if len(answer.pv) % 2 else answer.score)
        _rewind(game, start)


def _rewind(game: Game, ply: int) -> None:
    while game.ply > ply:
        game.undo()


def label_shard(task: LabelTask) -> tuple[int, bytes]:
    """The shard's number, and its samples."""
    labeller = Labeller(task)
    students = map(labeller.walk, task.games.splitlines())
    teach(task.teacher, default_dialect(task.game), MOVES_A_QUESTION, students)
    return task.shard, labeller.samples.data()
