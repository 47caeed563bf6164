"""SGF, game 4. A point is two letters, column then row, from `aa` at the top left."""

import re
from collections.abc import Iterator

from adapters.gomoku import info
from adapters.grid import format_grid, format_square, parse_grid, parse_square
from adapters.records import sgf
from adapters.records.record import Format, Record, refusal, rule_options, shorten
from engines.core.errors import IllegalMoveError, InputError, RecordError, UnreadableMoveError
from engines.core.result import Result
from protocol.adapter import Point

COLOURS = ("B", "W")
STONES = {"AB": "b", "AW": "w", "AE": "."}
TAGS = {"EV": "Event", "PC": "Site", "DT": "Date", "RO": "Round", "GN": "Title"}
OTHER_TAGS = "XT"  # our own property: a NAME:VALUE for each tag that SGF has no name for
SCORES = {Result.P1_WIN: "B+", Result.P2_WIN: "W+", Result.DRAW: "0", Result.NONE: "?"}
RESULTS = {text: result for result, text in SCORES.items()} | {"DR": Result.DRAW}
RULES = {"": "freestyle", "free": "freestyle", "rif": "renju"}  # other names for the values of Rule
RULES |= {str(number): rule.value for number, rule in info.RULES.items()}  # managers write Gomocup's


class Sgf(Format):
    suffix = ".sgf"

    def scan(self, text: str) -> Iterator[Record | RecordError]:
        for number, tree in enumerate(sgf.split(text), 1):
            try:
                yield self._read(number, tree)
            except RecordError as error:
                yield error

    def write(self, record: Record) -> str:
        adapter, game = record.set_up()
        rows, side = parse_grid(adapter.format_position(game))
        width, height = len(rows[0]), len(rows)
        root = {"FF": ["4"], "GM": ["4"], "CA": ["UTF-8"], "AP": ["Plyworks:1"]}
        root["SZ"] = [str(width) if width == height else f"{width}:{height}"]
        root["RU"] = [str(adapter.values["Rule"])]
        root |= {"PB": [record.players[0]], "PW": [record.players[1]], "RE": [SCORES[record.result]]}
        root |= {name: [record.tags[tag]] for name, tag in TAGS.items() if tag in record.tags}
        root[OTHER_TAGS] = [
            f"{tag}:{value}" for tag, value in record.tags.items() if tag not in TAGS.values()
        ]
        if record.position is not None:
            cells = [(cell, _letters(x, y)) for y, row in enumerate(rows) for x, cell in enumerate(row)]
            root |= {name: [at for cell, at in cells if cell == STONES[name]] for name in ("AB", "AW")}
            root["PL"] = [side.upper()]
        nodes = [root]
        for ply, move in enumerate(record.moves, game.turn):
            point = parse_square(move, width, height)
            nodes.append({COLOURS[ply % 2]: [_letters(point.column, height - 1 - point.row)]})
        for ply, node in enumerate(nodes):
            node["C"] = [record.comments[ply]] if ply in record.comments else []
        return sgf.join(nodes)

    def line_moves(self, start: Record, line: str) -> list[str]:
        """Also reads Piskvork's openings: x,y offsets from the centre, with y downwards."""
        offsets = line.replace(",", " ").split()
        if len(offsets) % 2 or not all(re.fullmatch(r"[+-]?[0-9]{1,2}", offset) for offset in offsets):
            return super().line_moves(start, line)
        size = int(start.adapter().values["BoardSize"])
        places = [size // 2 + int(offset) for offset in offsets]
        if not all(0 <= place < size for place in places):
            raise RecordError("a stone is off the board")
        return [format_square(Point(x, size - 1 - y)) for x, y in zip(places[::2], places[1::2], strict=True)]

    def _read(self, number: int, tree: sgf.Tree) -> Record:
        first = next(
            (index for index, node in enumerate(tree.nodes) if node.keys() & COLOURS), len(tree.nodes)
        )
        head = {
            name: values[0].strip()
            for node in tree.nodes[first::-1]
            for name, values in node.items()
            if values
        }
        try:
            record = self._read_head(head, tree.nodes[0].get(OTHER_TAGS, []))
            width, height = _size(head.get("SZ", "15"))
            record.options["BoardSize"] = str(max(width, height))
            record.position = _position(tree.nodes[: max(first, 1)], head, width, height)
            adapter, game = record.set_up()
        except InputError as error:
            raise refusal(number, tree.line, "", error) from None
        record.options = rule_options(adapter)
        for index, node in enumerate(tree.nodes):
            colour = COLOURS[game.turn]
            written = "".join(f"{name}[{']['.join(node[name])}]" for name in COLOURS if name in node)
            try:
                if index >= max(first, 1) and node.keys() & STONES:
                    raise RecordError("stones are set up after play has begun")
                if written:
                    if COLOURS[1 - game.turn] in node:
                        raise IllegalMoveError(f"it is {adapter.sides[game.turn]}'s turn")
                    column, row = _point("][".join(node[colour]), width, height)
                    square = format_square(Point(column, height - 1 - row))
                    game.play(adapter.parse_move(game, square))
                    record.moves.append(square)
            except InputError as error:
                place = f"move {len(record.moves) + 1}" + (f" ({shorten(written)})" if written else "")
                raise refusal(number, tree.line, place, error) from None
            record.annotate(" ".join(node.get("C", [])))
        if tree.fault:
            raise refusal(number, tree.line, f"after move {len(record.moves)}", tree.fault)
        return record

    def _read_head(self, head: dict[str, str], other_tags: list[str]) -> Record:
        if head.get("GM", "4") not in ("4", "1"):  # Go editors, which gomoku players use, always write 1
            raise RecordError(f"GM[{head['GM']}] is not gomoku, which is GM[4]")
        rule = head.get("RU", "").lower()
        tags = {tag: head[name] for name, tag in TAGS.items() if name in head}
        tags |= {tag: value for tag, _, value in (text.partition(":") for text in other_tags)}
        return Record(
            self.game,
            options={"Rule": RULES.get(rule, rule)},
            players=(head.get("PB", "?"), head.get("PW", "?")),
            result=RESULTS.get(head.get("RE", "")[:2].upper(), Result.NONE),
            tags=tags,
        )


def _size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([1-9][0-9]?)(?::([1-9][0-9]?))?", text)
    if not size:
        raise RecordError(f"SZ[{text}] is not a board size")
    return int(size[1]), int(size[2] or size[1])


def _position(nodes: list[sgf.Node], head: dict[str, str], width: int, height: int) -> str | None:
    """What the nodes before the first move set up, unless that is the usual start."""
    rows = [["."] * width for _ in range(height)]
    for name, values in (item for node in nodes for item in node.items() if item[0] in STONES):
        for value in values:
            corner, _, opposite = value.partition(":")
            (left, top), (right, bottom) = (_point(at, width, height) for at in (corner, opposite or corner))
            for row in rows[min(top, bottom) : max(top, bottom) + 1]:
                row[min(left, right) : max(left, right) + 1] = STONES[name] * (abs(right - left) + 1)
    side = head.get("PL", "W" if "W" in head and "B" not in head else "B").lower()
    if side == "b" and width == height and all(cell == "." for row in rows for cell in row):
        return None
    return format_grid(["".join(row) for row in rows], side)


def _point(text: str, width: int, height: int) -> tuple[int, int]:
    """Column and row, from the top left."""
    letters = text.strip().lower()
    if not re.fullmatch("[a-z]{2}", letters):
        raise UnreadableMoveError(f"[{text}] is not a point" if letters else "gomoku has no pass")
    column, row = (ord(letter) - ord("a") for letter in letters)
    if column >= width or row >= height:
        raise UnreadableMoveError(f"[{text}] is off the board")
    return column, row


def _letters(column: int, row: int) -> str:
    return chr(ord("a") + column) + chr(ord("a") + row)


FORMAT = Sgf
