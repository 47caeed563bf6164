"""What SGF's nodes mean in gomoku. A point is two letters, column then row, from `aa` at the top left."""

import re
from collections.abc import Container

from plyworks.adapters.grid import format_square
from plyworks.adapters.records import sgf
from plyworks.adapters.records.record import Record
from plyworks.adapters.records.replay import Replay
from plyworks.adapters.records.tree import Node
from plyworks.engines.core.errors import IllegalMoveError, RecordError, UnreadableMoveError
from plyworks.protocol.adapter import Point

COLOURS = ("B", "W")
STONES = {"AB": "b", "AW": "w", "AE": "."}
QUEST = ("QPR", "QSLB", "QSLW")  # stones of the opening, in Renju Quest's own properties
ACTIONS = (*STONES, *QUEST, *COLOURS)
MARKS = {1: ("TE", "1"), 2: ("BM", "1"), 3: ("TE", "2"), 4: ("BM", "2"), 5: ("IT", ""), 6: ("DO", "")}
OTHER_MARKS, STARTING_COMMENT = "XN", "XS"  # our own properties


class SgfReplay(Replay):
    """Takes moves as `B[hh]`."""

    def __init__(self, line: Record, width: int, height: int) -> None:
        super().__init__(line)
        self.width, self.height = width, height

    def push(self, text: str) -> str:
        name, _, value = text[:-1].partition("[")
        if name in QUEST:
            raise RecordError(f"{name}, a property of Renju Quest's openings, is not read")
        if name in STONES:
            raise RecordError("stones are set up after play has begun")
        if name != COLOURS[self.game.turn]:
            raise IllegalMoveError(f"it is {self.adapter.sides[self.game.turn]}'s turn")
        column, row = read_point(value, self.width, self.height)
        return super().push(format_square(Point(column, self.height - 1 - row)))


def read_point(text: str, width: int, height: int) -> tuple[int, int]:
    """Column and row, from the top left."""
    letters = text.strip().lower()
    if not re.fullmatch("[a-z]{2}", letters):
        raise UnreadableMoveError(f"[{text}] is not a point" if letters else "gomoku has no pass")
    column, row = (ord(letter) - ord("a") for letter in letters)
    if column >= width or row >= height:
        raise UnreadableMoveError(f"[{text}] is off the board")
    return column, row


def write_point(column: int, row: int) -> str:
    return chr(ord("a") + column) + chr(ord("a") + row)


def fold(root: Node) -> None:
    """Gives each node its written move and notes. One without a move joins its neighbour."""
    nodes = list(root.walk())
    for node in nodes:
        if node.parent:
            node.move = sgf.spell(
                {name: node.properties.pop(name) for name in ACTIONS if name in node.properties}
            )
        _read_notes(node)
    for node in nodes:
        if node.move or node is root:
            _fold_below(node)


def _fold_below(node: Node) -> None:
    stack = [(child, len(node.variations) == 1) for child in reversed(node.variations)]
    node.variations = []
    while stack:
        child, unbranched = stack.pop()
        if child.move:
            child.parent = node
            node.variations.append(child)
            continue
        if unbranched or not child.variations:
            node.annotate(child.comment)
            _merge(node, child)
        else:
            following = child.variations[0]
            texts = (child.starting_comment, child.comment, following.starting_comment)
            following.starting_comment = " ".join(filter(None, texts))
            _merge(following, child)
        stack += [(each, unbranched and len(child.variations) == 1) for each in reversed(child.variations)]


def _merge(node: Node, other: Node) -> None:
    node.nags += [nag for nag in other.nags if nag not in node.nags]
    for name, values in other.properties.items():
        node.properties.setdefault(name, []).extend(values)
    if not other.variations:
        node.annotate(other.starting_comment)


def _read_notes(node: Node) -> None:
    properties = node.properties
    if not properties:
        return
    node.comment = " ".join(map(sgf.text_of, properties.pop("C", []))).strip()
    node.starting_comment = " ".join(map(sgf.text_of, properties.pop(STARTING_COMMENT, []))).strip()
    for nag, (name, value) in MARKS.items():
        if properties.get(name) == [value] and not node.nags:
            del properties[name]
            node.nags.append(nag)
    if all(re.fullmatch("[0-9]{1,9}", value) for value in properties.get(OTHER_MARKS, [])):
        node.nags += map(int, properties.pop(OTHER_MARKS, []))


def write_notes(node: Node, without: Container[str] = ()) -> str:
    """All of a node but its move. SGF allows one mark on a move."""
    notes = {name: values for name, values in node.properties.items() if name not in without}
    nags = node.nags
    if nags and nags[0] in MARKS and MARKS[nags[0]][0] not in notes:
        name, value = MARKS[nags[0]]
        notes[name], nags = [value], nags[1:]
    if nags:
        notes[OTHER_MARKS] = list(map(str, nags))
    for name, text in ((STARTING_COMMENT, node.starting_comment), ("C", node.comment)):
        if text:
            notes[name] = [sgf.value_of(text)]
    return sgf.spell(notes)
