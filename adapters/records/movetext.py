"""The syntax that PGN, PDN and our own form share: tags, then numbered moves, then a result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from adapters.records.record import Record, one_line, shorten
from engines.core.result import Result

COLUMNS = 79
SCORES = {Result.P1_WIN: "1-0", Result.P2_WIN: "0-1", Result.DRAW: "1/2-1/2", Result.NONE: "*"}
RESULTS = {text: result for result, text in SCORES.items()} | {
    "½-½": Result.DRAW,
    "1/2": Result.DRAW,
    "2-0": Result.P1_WIN,  # draughts gives two points a game
    "0-2": Result.P2_WIN,
    "1-1": Result.DRAW,
}
TYPOGRAPHY = str.maketrans("\u2010\u2011\u2013\u2014\u2212\u00d7", "-----x")

# Every branch consumes what it scans, so that time stays linear on any input.
TOKEN = re.compile(
    r"""
    (?P<number>[0-9]{1,6}[ ]?[.…]+)
    | ^%.*
    | (?P<word>[^\s{}()\[;$\ufeff\x1a]+)
    | (?P<comment>\{[^}\n]*+(?:\n(?!\[\w+[ ]")[^}\n]*+)*+\}?)
    | (?P<tag>\[[ \t]*(?P<name>[A-Za-z0-9][A-Za-z0-9_]*+)[ \t]*["“](?P<value>(?:\\.|[^\\\n])*?)["”][ \t]*\])
    | (?P<broken>\[.*|\})
    | (?P<remark>;.*)
    | (?P<open>\() | (?P<close>\))
    | \$[0-9]*
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Entry:
    """One game as written, before any rule is applied. Variations are left out."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)  # moves, and comments with their opening brace
    first_number: int | None = None
    ending: str = ""  # the result after the moves
    fault: str = ""  # bad syntax, which follows the last of `words`
    depth: int = 0  # of open variations
    has_moves: bool = False

    def take(self, kind: str, text: str) -> None:
        if self.fault:
            return
        if kind == "word":
            self._take_word(text if text.isascii() else text.translate(TYPOGRAPHY))
        elif kind == "number":
            if self.first_number is None and not self.has_moves and not self.depth:
                self.first_number = int(text.rstrip(" .…"))
        elif kind == "open":
            self.depth += 1
        elif kind == "close" and self.depth:
            self.depth -= 1
        elif kind == "comment" and not text.endswith("}"):
            self.fault = "a comment has no closing '}'"
        elif kind in ("comment", "remark"):
            if not self.depth:
                self.words.append("{" + (text[1:-1] if kind == "comment" else text[1:]))
        elif text.startswith("["):
            self.fault = f'the tag {shorten(text)} is not of the form [Name "value"]'
        else:
            self.fault = f"'{text}' closes nothing"

    def _take_word(self, text: str) -> None:
        if self.depth:
            return
        if text in RESULTS:
            self.ending = text
        else:
            self.words.append(text)
            self.has_moves = True

    def closed(self) -> "Entry":
        if self.depth and not self.fault:
            self.fault = "a variation has no closing ')'"
        return self


def split(text: str) -> Iterator[Entry]:
    """A game ends at its result, or at the next game's tags."""
    entry = Entry(1)
    line, counted, end = 1, 0, 0
    for token in TOKEN.finditer(text):
        kind = token.lastgroup
        if kind is None:
            continue
        begun = bool(entry.tags or entry.has_moves or entry.ending or entry.fault)
        if kind in ("comment", "remark"):
            starts = bool(entry.ending) and text.count("\n", end, token.start()) > 1
        elif kind == "tag":
            after_gap = token["name"] in entry.tags and text.count("\n", end, token.start()) > 1
            starts = not begun or entry.has_moves or bool(entry.ending) or after_gap
        else:
            starts = bool(entry.ending) and token[0] != entry.ending
        if starts:
            if begun:
                yield entry.closed()
            line += text.count("\n", counted, token.start())
            entry, counted = Entry(line), token.start()
        if kind == "tag":
            entry.tags[token["name"]] = re.sub(r'\\([\\"])', r"\1", token["value"]).strip()
        elif entry.fault:  # the rest of a faulty game is skipped
            entry.has_moves |= kind == "word"
        else:
            entry.take(kind, token[0])
        end = token.end()
    if entry.tags or entry.has_moves or entry.ending or entry.fault:
        yield entry.closed()


def join(tags: dict[str, str], record: Record, turn: int) -> str:
    """A game's text. `turn` is 1 if p2 moves first."""
    head = [f'[{name} "{_escape(value)}"]' for name, value in tags.items()]
    tokens = _comment(record, 0)
    for ply, move in enumerate(record.moves):
        number, side = divmod(ply + turn, 2)
        if side == 0 or ply == 0 or ply in record.comments:
            move = f"{number + 1}{'...' if side else '.'} {move}"
        tokens += [move, *_comment(record, ply + 1)]
    lines = [""]
    for token in [*tokens, SCORES[record.result]]:
        if lines[-1] and len(lines[-1]) + len(token) >= COLUMNS:
            lines.append("")
        lines[-1] += f" {token}" if lines[-1] else token
    return "\n".join([*head, "", *lines, "", ""])


def plain_comment(text: str) -> str:
    """The syntax has no way to escape a brace."""
    return one_line(text).replace("{", "(").replace("}", ")")


def _comment(record: Record, ply: int) -> list[str]:
    return [f"{{{plain_comment(record.comments[ply])}}}"] if ply in record.comments else []


def _escape(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')
