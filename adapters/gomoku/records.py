"""SGF, game 4: what its root says. And the notations of lists of openings."""

import re
from collections.abc import Iterator
from datetime import date

from plyworks.adapters.gomoku import info
from plyworks.adapters.gomoku.psq import Psq
from plyworks.adapters.gomoku.sgf_nodes import (
    COLOURS,
    STONES,
    SgfReplay,
    fold,
    read_point,
    write_notes,
    write_point,
)
from plyworks.adapters.grid import format_grid, format_square, parse_grid, parse_square
from plyworks.adapters.records import sgf
from plyworks.adapters.records.format import Format, GameError, Likeness
from plyworks.adapters.records.record import Record, shorten
from plyworks.adapters.records.replay import MainLineError, check
from plyworks.adapters.records.tree import Node, Tree
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Point

TAGS = {"EV": "Event", "PC": "Site", "DT": "Date", "RO": "Round", "GN": "Title", "RE": "Result"}
OTHER_TAGS = "XT"  # our own property: a NAME:VALUE for each tag that SGF has no name for
FIXED = {"FF": ["4"], "GM": ["4"], "CA": ["UTF-8"], "AP": ["Plyworks:1"]}
HEAD = ("FF", "CA", "SZ", "PL", "PB", "PW", *TAGS)  # of the root's properties, those that the tree holds
SCORES = {Result.P1_WIN: "B+", Result.P2_WIN: "W+", Result.DRAW: "0", Result.NONE: ""}
RESULTS = {text: result for result, text in SCORES.items()} | {"DR": Result.DRAW, "JI": Result.DRAW}
RULES = {"free": "freestyle", "gomoku": "freestyle", "rif": "renju"}  # other names for the values of Rule
RULES |= {str(number): rule.value for number, rule in info.RULES.items()}  # managers write Gomocup's
RULES |= dict.fromkeys(("japanese", "chinese", "korean", "aga", "goe", "ing", "nz"), "")  # from Go editors
SQUARE = "[a-zA-Z][0-9]{1,2}"


class Sgf(Format):
    suffix = ".sgf"

    def recognise(self, head: str) -> Likeness:
        found = re.match(r"[^\[{]*\(\s*;[\s;(]*[A-Za-z]+\s*\[", head[:4096])
        return Likeness.DECLARED if found else Likeness.NONE

    def split(self, text: str) -> Iterator[tuple[int, int]]:
        return sgf.split(text)

    def copy(self, text: str) -> str:
        return sgf.as_utf8(text)

    def new_tags(self) -> dict[str, str]:
        return {"Date": date.today().isoformat()}

    def read(self, text: str, rules: dict[str, str]) -> Tree:
        root, fault = sgf.parse(text)
        stones, first = _gather_head(root)
        head = {name: sgf.text_of(root.properties.pop(name)[0]) for name in HEAD if name in root.properties}
        if (kind := root.properties.get("GM", ["4"])[0].strip()) not in ("4", "1"):  # Go editors write 1
            raise RecordError(f"GM[{kind}] is not gomoku, which is GM[4]")
        width, height = _size(head.get("SZ", rules.get("BoardSize", "15")).strip())
        rule = _rule(root.properties.setdefault("RU", [])) or rules.get("Rule", "freestyle")
        position = _position(stones, head.get("PL", first), width, height)
        start = Record(self.game, [], position, {"BoardSize": str(max(width, height)), "Rule": rule})
        replay = SgfReplay(start, width, height)
        fold(root)
        tree = replay.tree(start, root)
        _read_head(tree, head)
        try:
            check(root, replay, lambda line, _: sgf.join(line, lambda node, _: node.move + write_notes(node)))
        except MainLineError as error:
            raise GameError(error.cause, f"move {error.ply + 1} ({shorten(error.text)})") from None
        if fault:
            raise GameError(fault, f"after move {len(tree.moves)}")
        return tree

    def write(self, tree: Tree) -> str:
        adapter, game = tree.line(tree.root).set_up()
        rows, side = parse_grid(adapter.format_position(game))
        width, height = len(rows[0]), len(rows)
        own = tree.root.properties
        head = FIXED | {name: own[name] for name in ("GM", "AP") if name in own}
        head["SZ"] = [str(width) if width == height else f"{width}:{height}"]
        rule = str(adapter.values["Rule"])
        head["RU"] = own["RU"] if "RU" in own and (_rule(own["RU"]) or "freestyle") == rule else [rule]
        head |= _write_head(tree)
        if tree.position is not None:
            cells = [(cell, write_point(x, y)) for y, row in enumerate(rows) for x, cell in enumerate(row)]
            head |= {name: [at for cell, at in cells if cell == STONES[name]] for name in ("AB", "AW")}
            head["PL"] = [side.upper()]

        def spelled(node: Node, depth: int) -> str:
            if not depth:
                return sgf.spell(head) + write_notes(node, without=head)
            point = parse_square(node.move, width, height)
            place = write_point(point.column, height - 1 - point.row)
            return f"{COLOURS[(game.turn + depth - 1) % 2]}[{place}]{write_notes(node)}"

        return f"({sgf.join(tree.root, spelled)})\n"

    def line_moves(self, start: Record, line: str) -> list[str]:
        """Also reads squares run together, `h8i9g6`; and Piskvork's x,y from the centre, with y downwards."""
        if re.fullmatch(f"(?:{SQUARE})+", line.strip()):
            return re.findall(SQUARE, line)
        offsets = line.replace(",", " ").split()
        if len(offsets) % 2 or not all(re.fullmatch(r"[+-]?[0-9]{1,2}", offset) for offset in offsets):
            return super().line_moves(start, line)
        size = int(start.adapter().values["BoardSize"])
        places = [size // 2 + int(offset) for offset in offsets]
        if not all(0 <= place < size for place in places):
            raise RecordError("a stone is off the board")
        return [format_square(Point(x, size - 1 - y)) for x, y in zip(places[::2], places[1::2], strict=True)]


def _gather_head(root: Node) -> tuple[list[tuple[str, str]], str]:
    """Gives the root the game's details and no move. Returns the stones set up, and the first mover."""
    if root.properties.keys() & COLOURS:
        move = Node(parent=root, variations=root.variations)
        move.properties = {
            name: root.properties.pop(name) for name in (*COLOURS, "C") if name in root.properties
        }
        for child in move.variations:
            child.parent = move
        root.variations = [move]
    stones: list[tuple[str, str]] = []
    branched = False
    for node in (root, *root.mainline()):
        for name in (*HEAD, "GM", "RU"):
            if name in node.properties and name not in root.properties:
                root.properties[name] = node.properties.pop(name)
        if colours := node.properties.keys() & COLOURS:
            return stones, min(colours)
        for name in [name for name in node.properties if name in STONES]:
            if branched:
                raise RecordError("its variations begin from different set-ups")
            stones += [(STONES[name], value) for value in node.properties.pop(name) if value.strip()]
        branched |= len(node.variations) > 1
    return stones, ""


def _read_head(tree: Tree, head: dict[str, str]) -> None:
    """Of the properties that the tree has a field for, only those worded unlike ours are kept as well."""
    own = tree.root.properties
    tree.players = (head.get("PB", ""), head.get("PW", ""))
    tree.result = _result(head.get("RE", ""))
    tree.tags = {tag: head[name] for name, tag in TAGS.items() if name in head}
    tree.tags |= dict(sgf.text_of(value).partition(":")[::2] for value in own.pop(OTHER_TAGS, []))
    if tree.tags.get("Result") == SCORES[tree.result]:
        del tree.tags["Result"]
    for name, ours in (FIXED | {"RU": [tree.options["Rule"]]}).items():
        if own.get(name) == ours:
            del own[name]


def _write_head(tree: Tree) -> sgf.Properties:
    tags = dict(tree.tags)
    stated = tags.pop("Result", "")
    result = stated if stated and _result(stated) is tree.result else SCORES[tree.result]
    texts = {
        name: text for name, text in zip(("PB", "PW", "RE"), (*tree.players, result), strict=True) if text
    }
    texts |= {name: tags.pop(tag) for name, tag in TAGS.items() if tag in tags}
    others = [sgf.value_of(f"{tag}:{value}") for tag, value in tags.items()]
    return {name: [sgf.value_of(text)] for name, text in texts.items()} | {OTHER_TAGS: others}


def _result(text: str) -> Result:
    return RESULTS.get(text.strip()[:2].upper(), Result.NONE)


def _rule(values: list[str]) -> str:
    """The value of Rule that RU names; empty if it names none."""
    name = "".join(values[:1]).strip().lower()
    return RULES.get(name, name)


def _size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([1-9][0-9]?)(?::([1-9][0-9]?))?", text)
    if not size:
        raise RecordError(f"SZ[{text}] is not a board size")
    return int(size[1]), int(size[2] or size[1])


def _position(stones: list[tuple[str, str]], colour: str, width: int, height: int) -> str | None:
    """The set-up, unless it is the usual start. With no colour to move, it is the side with fewer stones."""
    rows = [["."] * width for _ in range(height)]
    for stone, value in stones:
        corner, _, opposite = value.partition(":")
        (left, top), (right, bottom) = (read_point(at, width, height) for at in (corner, opposite or corner))
        for row in rows[min(top, bottom) : max(top, bottom) + 1]:
            row[min(left, right) : max(left, right) + 1] = stone * (abs(right - left) + 1)
    lines = ["".join(row) for row in rows]
    black, white = ("".join(lines).count(stone) for stone in "bw")
    side = colour.strip().lower().replace("1", "b").replace("2", "w") or "bw"[black > white]
    return None if side == "b" and width == height and not black + white else format_grid(lines, side)


FORMATS = (Sgf, Psq)
