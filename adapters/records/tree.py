"""A stored game is a tree of moves, whatever its file format. Nothing here recurses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from plyworks.adapters.records.record import Record
from plyworks.engines.core.game import Game
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Adapter

MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}  # with their numbers among PGN's NAGs
EVAL = re.compile(r"\[%eval\s+(?:#([+-]?\d{1,6})|([+-]?(?:\d{1,9}\.?\d*|\.\d+)))(?:,(\d{1,6}))?\s*\]")
CLOCK = re.compile(r"\[%clk\s+(\d{1,6}):(\d\d?):(\d\d?(?:\.\d*)?)\s*\]")


class Eval(NamedTuple):
    """A score for p1. One of `score` and `mate` is set."""

    score: int | None = None  # 100 is about a pawn
    mate: int | None = None  # in moves; negative if p2 wins
    depth: int | None = None


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A move and the position after it. The root has no move."""

    move: str = ""  # in the engine's notation
    parent: "Node | None" = None
    variations: list["Node"] = field(default_factory=list)  # the next moves, the main one first
    comment: str = ""  # after the move
    starting_comment: str = ""  # before a variation's first move
    nags: list[int] = field(default_factory=list)
    properties: dict[str, list[str]] = field(default_factory=dict)  # whatever else the file said here
    player: str = ""  # who made the move, if it was made since loading

    def __repr__(self) -> str:
        return f"Node({self.move!r})"

    def add_variation(self, move: str) -> "Node":
        self.variations.append(Node(move, self))
        return self.variations[-1]

    def variation(self, move: str) -> "Node | None":
        return next((node for node in self.variations if node.move == move), None)

    def promote_to_main(self) -> None:
        """Makes this the first of its parent's variations."""
        if self.parent:
            self.parent.variations.sort(key=lambda node: node is not self)

    def path(self) -> list["Node"]:
        """The moves that lead here, this one last."""
        nodes, node = [], self
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def mainline(self) -> Iterator["Node"]:
        """The main moves after this one."""
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def end(self) -> "Node":
        return [self, *self.mainline()][-1]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its variations."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.variations)

    def annotate(self, text: str) -> None:
        """Adds to the comment."""
        self.comment = f"{self.comment} {text.strip()}".strip()

    def prose(self) -> str:
        """The comment without its `[%eval]` and `[%clk]`."""
        return CLOCK.sub("", EVAL.sub("", self.comment)).strip()

    def eval(self) -> Eval | None:
        if not (found := EVAL.search(self.comment)):
            return None
        mate, pawns, depth = found.groups()
        score = round(float(pawns) * 100) if pawns else None
        return Eval(score, int(mate) if mate else None, int(depth) if depth else None)

    def set_eval(self, value: Eval | None) -> None:
        text = ""
        if value is not None:
            score = f"{(value.score or 0) / 100:.2f}" if value.mate is None else f"#{value.mate}"
            text = f"[%eval {score}{'' if value.depth is None else f',{value.depth}'}]"
        self._set_command(EVAL, text)

    def clock(self) -> float | None:
        """The seconds that the mover had left."""
        found = CLOCK.search(self.comment)
        return int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3]) if found else None

    def set_clock(self, seconds: float | None) -> None:
        text = ""
        if seconds is not None:
            minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
            rest = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
            text = f"[%clk {minutes // 60}:{minutes % 60:02}:{rest}]"
        self._set_command(CLOCK, text)

    def _set_command(self, pattern: re.Pattern[str], text: str) -> None:
        comment, found = pattern.subn(text, self.comment, count=1)
        self.comment = (comment if found else f"{comment} {text}").strip()


@dataclass(eq=False)
class Tree:
    """One game, with all that its file said of it."""

    game: str
    position: str | None = None  # None for the start position
    options: dict[str, str] = field(default_factory=dict)  # the game's own, as `setoption` takes them
    players: tuple[str, str] = ("", "")  # p1 and p2; empty where the file names nobody
    result: Result = Result.NONE  # of the main line
    tags: dict[str, str] = field(default_factory=dict)  # the rest, by PGN's names: Event, Date, Termination
    root: Node = field(default_factory=Node)
    first_number: int = 1  # of the first move

    @classmethod
    def of(cls, line: Record) -> "Tree":
        """A tree with the one line."""
        tree = cls(line.game, line.position, dict(line.options))
        node = tree.root
        for move in line.moves:
            node = node.add_variation(move)
        return tree

    @property
    def moves(self) -> list[str]:
        """The main line."""
        return [node.move for node in self.root.mainline()]

    def line(self, node: Node | None = None) -> Record:
        """The set-up and the moves up to a node, or the whole main line."""
        moves = self.moves if node is None else [each.move for each in node.path()]
        return Record(self.game, moves, self.position, self.options)

    def replay(self) -> tuple[Adapter[Any], Game]:
        """The adapter, and the game at the end of the main line."""
        return self.line().replay()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._contents() == other._contents()

    def _contents(self) -> list[object]:
        nodes = [
            (node.move, len(node.variations), node.comment, node.starting_comment, node.nags, node.properties)
            for node in self.root.walk()
        ]
        return [vars(self) | {"root": None}, *nodes]
