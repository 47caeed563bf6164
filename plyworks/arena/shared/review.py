"""Scores the positions of a line, and notes its mistakes. `plyworks analyse` and the browser share it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import tanh
from threading import Event

from plyworks.adapters import records
from plyworks.adapters.records import Eval, Node, Record, Tree
from plyworks.adapters.records.tree import MARKS
from plyworks.arena.shared.thinker import Thinker, Thought
from plyworks.engines.core.result import Result
from plyworks.protocol.client import Go

# The least loss in winning chances for each name, and its mark.
MISTAKES = {"Blunder": (0.15, "??"), "Mistake": (0.10, "?"), "Inaccuracy": (0.05, "?!")}
VERDICT = re.compile(rf"\b({'|'.join(MISTAKES)}):\s+chances\s+fall\s+from\s+\d+%")
BETTER_PLIES = 8  # of the better line
ENDINGS = {Result.P1_WIN: 1.0, Result.P2_WIN: 0.0, Result.DRAW: 0.5}

Search = Callable[[Record], Thought]  # gives the best line from the record's last position


@dataclass(frozen=True)
class Step:
    """One position is done: its node has its score, and the move made from it has its notes."""

    node: Node
    thought: Thought | None  # None where the game is over
    better: int  # how many moves of the thought were added here as a variation


def winning_chances(thought: Thought, scale: int) -> float | None:
    """The share of the points that p1 can expect."""
    if thought.winner is not None:
        return 1.0 - thought.winner
    return None if thought.score is None else (1 + tanh(thought.score / scale / 2)) / 2


def verdict(node: Node) -> str | None:
    """Which of `MISTAKES` a review has found the move to be."""
    found = VERDICT.search(node.comment)
    return found[1] if found else None


def searcher(thinker: Thinker, seconds: float, unwanted: Event, threads: int = 1) -> Search:
    """Where the time is too short for any score, as on a busy machine, one depth is searched to its end."""

    def search(record: Record) -> Thought:
        thoughts: list[Thought] = []
        for limits in (Go(movetime=seconds), Go(depth=1)):
            thinker.search(record, {"Threads": threads}, limits, thoughts.append, unwanted)
            if thoughts[-1].score is not None or thoughts[-1].winner is not None:
                break
        return thoughts[-1]

    return search


def review(tree: Tree, end: Node, search: Search) -> Iterator[Step]:
    """Annotates the line to `end`, and only ever adds. It goes backwards, so the engine knows what came."""
    adapter, game = tree.line(end).replay()
    played: Node | None = None
    after: float | None = None
    for node in reversed([tree.root, *end.path()]):
        thought, better = None, 0
        if game.result() is not Result.NONE:
            chances = None if played else ENDINGS[game.result()]  # a draw that nobody claimed says nothing
        else:
            thought = search(tree.line(node))
            chances = winning_chances(thought, adapter.score_scale)
            if chances is not None and node.parent and node.eval() is None:
                node.set_eval(_eval_of(thought))
            if played and chances is not None and after is not None:
                before, left = (1 - chances, 1 - after) if game.turn else (chances, after)
                better = _judge(tree, played, thought, before, left)
        yield Step(node, thought, better)
        played, after = node, chances
        if node.parent:
            game.undo()


def _eval_of(thought: Thought) -> Eval:
    if thought.winner is None:
        return Eval(thought.score)
    moves = (thought.plies + 1) // 2
    return Eval(mate=-moves if thought.winner else moves)


def _judge(tree: Tree, played: Node, best: Thought, before: float, after: float) -> int:
    """Notes a move that lost too much of its maker's chances. Returns the plies of the better line added."""
    name = next((name for name, (least, _) in MISTAKES.items() if before - after >= least), None)
    if name is None or played.move == best.moves[0] or verdict(played) or played.parent is None:
        return 0
    if set(played.nags).isdisjoint(MARKS.values()):
        played.nags.append(MARKS[MISTAKES[name][1]])
    line = tree.line(played.parent)
    label = records.notation(replace(line, moves=[*line.moves, best.moves[0]]))[-1]
    played.annotate(f"{name}: chances fall from {before:.0%} to {after:.0%}. {label} was best.")
    if played.parent.variation(best.moves[0]):
        return 0
    node = played.parent
    for move in best.moves[:BETTER_PLIES]:
        node = node.add_variation(move)
    return len(best.moves[:BETTER_PLIES])
