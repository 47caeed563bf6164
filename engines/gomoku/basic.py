"""The styles `basic-one`, `basic-two` and `defensive`: each plays the cell with the largest vector."""

from collections.abc import Sequence
from typing import cast

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.player import Limits, Player, Report, Reporter
from plyworks.engines.gomoku.rules import GomokuRules
from plyworks.engines.gomoku.windows import FIELD_BITS, Windows

BASIC_ONE = ("own4", "opp4", "own3", "opp3", "own2", "opp2", "own1", "opp1", "empty")
BASIC_TWO = ("own4", "opp4", "own3", "opp3", "own2 + opp2", "own1 + opp1", "empty")
DEFENSIVE = ("opp4", "own4", "opp3", "own3", "opp2", "own2", "opp1", "own1", "empty")


def explain(counts: dict[str, int]) -> str:
    """The two weightiest kinds of window through a cell, as a sentence."""
    if counts["own4"]:
        return "The move fills a line of five."
    phrases = [_phrase(field, count) for field, count in counts.items() if count]
    return f"The move {' and '.join(phrases[:2]) or 'is on no line that can still make five'}."


def _phrase(field: str, count: int) -> str:
    lines = f"{count} line{'s' * (count > 1)}"
    if field == "empty":
        return f"starts {lines}"
    verb = "extends or blocks" if "+" in field else "extends" if field.startswith("own") else "blocks"
    return f"{verb} {lines} with {field[3]} stone{'s' * (field[3] != '1')}"


class Basic(Player):
    def __init__(self, vector: Sequence[str]) -> None:
        super().__init__()
        self.vector = vector

    def best_moves(self, game: GomokuRules, moves: Sequence[int]) -> tuple[list[int], int]:
        """Those of `moves` that share the largest vector, and that vector packed."""
        values = list(map(Windows(game, self.vector).vector, moves))
        top = max(values)
        return [move for move, value in zip(moves, values, strict=True) if value == top], top

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        moves = limits.moves or game.moves()
        best, packed = self.best_moves(cast(GomokuRules, game), moves)
        move = self.random.choice(best)
        counts = [(packed >> FIELD_BITS * rank) % 2**FIELD_BITS for rank in reversed(range(len(self.vector)))]
        report(
            Report(
                (move,), nodes=1, reason=explain(dict(zip(self.vector, counts, strict=True))), scored=False
            )
        )
        return move
