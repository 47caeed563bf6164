"""Piskvork's `.psq`, in which Gomocup publishes its games: a size, `x,y,milliseconds` lines, then names."""

import re
from collections.abc import Iterator
from itertools import takewhile

from plyworks.adapters.grid import format_grid, format_square
from plyworks.adapters.records.format import GameError, Likeness, Reader
from plyworks.adapters.records.record import Record
from plyworks.adapters.records.replay import Replay
from plyworks.adapters.records.tree import Node, Tree
from plyworks.engines.core.errors import InputError, RecordError
from plyworks.protocol.adapter import Point

HEADER = re.compile(r"^\ufeff?[ \t]*Piskvorky +([1-9][0-9]?)x([1-9][0-9]?)\b.*", re.MULTILINE | re.IGNORECASE)
MOVE = re.compile(r"([0-9]{1,2}) *, *([0-9]{1,2})(?: *, *(-?[0-9]{1,10}))?")
NUMBERED = re.compile(r"-?[0-9]+(?:,.*)?")


class Psq(Reader):
    suffix = ".psq"

    def recognise(self, head: str) -> Likeness:
        return Likeness.DECLARED if HEADER.match(head.lstrip()) else Likeness.NONE

    def split(self, text: str) -> Iterator[tuple[int, int]]:
        starts = [found.start() for found in HEADER.finditer(text)]
        return zip(starts, [*starts[1:], len(text)], strict=False)

    def read(self, text: str, rules: dict[str, str]) -> Tree:
        header = HEADER.match(text)
        assert header
        width, height = int(header[1]), int(header[2])
        lines = [line.strip() for line in text[header.end() :].split("\n") if line.strip()]
        moves = [move for move in takewhile(bool, map(MOVE.fullmatch, lines)) if move]
        position = None if width == height else format_grid(["." * width] * height, "b")
        start = Record(self.game, [], position, rules | {"BoardSize": str(max(width, height))})
        replay = Replay(start)
        tree = replay.tree(start, Node())
        node = tree.root
        for number, move in enumerate(moves, 1):
            try:
                node = node.add_variation(replay.push(_square(int(move[1]), int(move[2]), width, height)))
            except InputError as error:
                raise GameError(error, f"move {number} ({move[0]})") from None
            node.comment = _time_taken(int(move[3] or 0))
        _read_tail(tree, lines[len(moves) :])
        return tree


def _square(x: int, y: int, width: int, height: int) -> str:
    """The file counts from 1 at the top left."""
    if not (1 <= x <= width and 1 <= y <= height):
        raise RecordError("it is off the board")
    return format_square(Point(x - 1, height - y))


def _time_taken(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"[%emt {minutes // 60}:{minutes % 60:02}:{rest / 1000:06.3f}]" if milliseconds > 0 else ""


def _read_tail(tree: Tree, lines: list[str]) -> None:
    """Two names, if engines played. What else follows differs between managers, and is kept as a tag."""
    if any((move := MOVE.fullmatch(line)) and move[3] for line in lines):
        raise GameError(f"'{lines[0]}' is not a move such as 8,8,0", f"move {len(tree.moves) + 1}")
    if len(lines) >= 2 and not any(map(NUMBERED.fullmatch, lines[:2])):
        tree.players, lines = (lines[0], lines[1]), lines[2:]
    if lines:
        tree.tags["Piskvork"] = "; ".join(lines)
