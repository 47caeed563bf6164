"""Builds a tree from one game's movetext. Its moves stay as they were written, unchecked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from plyworks.adapters.records import movetext
from plyworks.adapters.records.record import ESCAPE, shorten, unescape
from plyworks.adapters.records.tree import MARKS, Node

ESCAPE_LINES = "%"  # a property of the root: the lines that begin with it
GLYPHS = MARKS | {"*": 7, "□": 7, "=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15}
GLYPHS |= {"⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146}
GLYPH = re.compile(r"(?!--)[^\w\ufffd]+")
PIECES = re.compile(rf"({movetext.NUMBER})|({movetext.WORD})")
ESCAPED = re.compile(rf'\\(?:[\\"]|{ESCAPE})')


@dataclass(slots=True)
class _Line:
    """The main line or a variation, as far as it has been read."""

    base: Node  # the position before its first move
    slot: int  # its place among the variations there
    last: Node | None = None
    early: Node = field(default_factory=Node)  # holds what comes before its first move


class Parser:
    """`tidy` rewrites a run of moves into words that the format reads."""

    def __init__(self, text: str, tokens: re.Pattern[str], tidy: Callable[[str], str]) -> None:
        self.root = Node()
        self.tags: list[tuple[str, str]] = []
        self.first_number: int | None = None
        self.position = ""  # from PDN's set-up command
        self.ending = ""  # the result after the moves
        self.fault = ""  # bad syntax, at which reading stopped
        self._tidy = tidy
        self._lines = [_Line(self.root, 0, early=self.root)]
        found = list(tokens.finditer(text))
        first_tag = next((index for index, token in enumerate(found) if token.lastgroup == "tag"), 0)
        for token in found[:first_tag]:
            self._take_title(token)
        for token in found[first_tag:]:
            self._take(token)
            if self.fault:
                return
        if len(self._lines) > 1:
            self.fault = "a variation has no closing ')'"

    @property
    def _node(self) -> Node:
        """What a comment or a mark belongs to."""
        return self._lines[-1].last or self._lines[-1].early

    def _take_title(self, token: re.Match[str]) -> None:
        if token.lastgroup in ("escape", "broken"):
            self._take(token)
        else:
            text = _comment(token) if token.lastgroup in ("comment", "remark") else token[0]
            self.root.starting_comment = f"{self.root.starting_comment} {text}".strip()

    def _take(self, token: re.Match[str]) -> None:
        kind, text = token.lastgroup, token[0]
        if kind == "tag":
            self.tags.append((token["name"], ESCAPED.sub(unescape, token["value"] or token["loose"] or "")))
        elif kind == "moves":
            self._take_moves(self._tidy(text if text.isascii() else text.translate(movetext.TYPOGRAPHY)))
        elif kind == "comment" and not text.endswith("}"):
            self.fault = "a comment has no closing '}'"
        elif kind in ("comment", "remark"):
            self._node.annotate(_comment(token))
        elif kind == "ending":
            self._take_ending(text.translate(movetext.TYPOGRAPHY))
        elif kind == "mark":
            self._take_glyph(token["mark"])
        elif kind == "escape":
            self.root.properties.setdefault(ESCAPE_LINES, []).append(text[1:])
        elif kind == "setup":
            self.position = token["position"]
            self.fault = "a position is set up after play has begun" if self.root.variations else ""
        elif kind == "open":
            self._open()
        elif kind == "close" and len(self._lines) > 1:
            self._close()
        elif text.startswith("["):
            self.fault = f'the tag {shorten(text)} is not of the form [Name "value"]'
        else:
            self.fault = f"'{text}' closes nothing"

    def _take_ending(self, text: str) -> None:
        if len(self._lines) == 1:
            self.ending = text
        elif text != "*":
            self._node.annotate(text)

    def _take_moves(self, text: str) -> None:
        for number, word in PIECES.findall(text):
            if number:
                if self.first_number is None and not self.root.variations:
                    self.first_number = int(number.rstrip(" .…"))
            elif word[0] == "$":
                self._mark(int(word[1:10] or 0))
            elif word in GLYPHS or GLYPH.fullmatch(word):
                self._take_glyph(word)
            else:
                move = word.rstrip("!?,")
                self._add(move)
                if len(move) < len(word):
                    self._take_glyph(word[len(move) :])

    def _take_glyph(self, text: str) -> None:
        text = text.strip(",.…")
        if text in GLYPHS:
            self._mark(GLYPHS[text])
        else:
            self._node.annotate(text)

    def _mark(self, nag: int) -> None:
        if nag not in self._node.nags:
            self._node.nags.append(nag)

    def _add(self, move: str) -> None:
        line = self._lines[-1]
        parent = line.last or line.base
        node = Node(move, parent)
        parent.variations.insert(0 if line.last else line.slot, node)
        if not line.last and line.early is not self.root:
            node.starting_comment, node.nags = line.early.comment, line.early.nags
        line.last = node

    def _open(self) -> None:
        line = self._lines[-1]
        base = (line.last and line.last.parent) or line.base
        self._lines.append(_Line(base, len(base.variations)))

    def _close(self) -> None:
        line = self._lines.pop()
        if not line.last:
            self._node.annotate(line.early.comment)


def _comment(token: re.Match[str]) -> str:
    if token.lastgroup == "comment":
        return token[0][1:].removesuffix("}").strip()
    return "\n".join(line[1:].removeprefix(" ") for line in token[0].split("\n")).strip()
