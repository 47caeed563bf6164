"""Who plays a side."""

from dataclasses import dataclass, replace
from typing import Any

from plyworks.adapters import records
from plyworks.adapters.records import Node, Tree
from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.player import MAX_SKILL
from plyworks.engines.core.result import Result
from plyworks.engines.core.timeman import allot
from plyworks.protocol.adapter import Adapter

HUMAN = "human"
UNKNOWN, JOINER = "?", " / "  # in a side's name
MIN_SECONDS, MAX_SECONDS = 0.01, 3600
BEGINNERS_LEVEL = 3  # of a person's opponent, until they choose another
OVERHEAD = 0.05  # seconds that an engine's move loses outside its search


@dataclass(frozen=True)
class Seat:
    style: str = "best"  # or HUMAN
    level: int = MAX_SKILL
    seconds: float = 1.0  # for each move
    options: tuple[tuple[str, str], ...] = ()  # the engine's other options

    @property
    def human(self) -> bool:
        return self.style == HUMAN

    @property
    def name(self) -> str:
        level = f", level {self.level}" if self.level < MAX_SKILL else ""
        return "Human" if self.human else f"Plyworks ({self.style}{level})"

    def on_clock(self, left: float, increment: float) -> "Seat":
        """This seat, taking no longer over a move than its clock can afford."""
        share = allot(left, increment, None, OVERHEAD)[0]
        return replace(self, seconds=max(min(self.seconds, share), MIN_SECONDS))

    def checked(self, adapter: Adapter[Any]) -> "Seat":
        """This seat, if the game can fill it."""
        if not self.human and self.style not in adapter.styles():
            styles = ", ".join(adapter.styles())
            raise OptionError(f"{adapter.title} has the styles {styles}, not '{self.style}'")
        if not 0 <= self.level <= MAX_SKILL:
            raise OptionError(f"the level is from 0 to {MAX_SKILL}, not {self.level}")
        if not MIN_SECONDS <= self.seconds <= MAX_SECONDS:
            raise OptionError(f"a move takes {MIN_SECONDS} to {MAX_SECONDS} seconds, not {self.seconds}")
        return self


def signed(tree: Tree) -> Tree:
    """The game as it is saved. Only main moves that were made since loading add names, a date or a result."""
    line = list(tree.root.mainline())
    if not any(node.player for node in line):
        return tree
    first = tree.line(tree.root).set_up()[1].turn
    p1, p2 = (_makers(tree.players[side], line[(side + first) % 2 :: 2]) for side in (0, 1))
    tags = dict(tree.tags)
    if all(node.player for node in line):
        tags, p1, p2 = records.new_tags(tree.game) | tags, p1 or UNKNOWN, p2 or UNKNOWN
    if "PlyCount" in tags:
        tags["PlyCount"] = str(len(line))
    result = tree.replay()[1].result() if tree.result is Result.NONE else tree.result
    if result is not Result.NONE and tags.get("Termination", "").lower() == "unterminated":
        tags["Termination"] = "normal"
    return replace(tree, players=(p1, p2), tags=tags, result=result)


def _makers(loaded: str, moves: list[Node]) -> str:
    """One side's name: all who made its moves, in turn."""
    if not any(node.player for node in moves):
        return loaded
    earlier = (loaded or UNKNOWN).split(JOINER)
    names = [] if earlier == [UNKNOWN] and moves[0].player else earlier
    return JOINER.join(dict.fromkeys([*names, *(node.player for node in moves if node.player)]))
