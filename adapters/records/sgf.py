"""The syntax of SGF: a collection of trees, whose nodes hold properties. Values stay escaped."""

import re
from collections.abc import Callable, Iterator

from plyworks.adapters.records.record import ESCAPE, escape, shorten, unescape
from plyworks.adapters.records.replay import UNPLAYABLE
from plyworks.adapters.records.tree import Node

Properties = dict[str, list[str]]

START = re.compile(r"\(\s*;")
STRAY_MOVE = re.compile(r";\s*[BW]\s*\[")
# A value that is never closed stops at the next game.
INSIDE = r"(?:[^\\\]\n]++|\\.|\n(?!\(;(?:GM|FF|SZ|CA|AP)\[[^\\\]\n]{0,40}\]))*+"
TO_BRACKET = re.compile(rf"(?:[^()\[]++|\[{INSIDE}\]?)*+", re.DOTALL)
ROOT = re.compile(r"\(\s*+;\s*+(?:[A-Z]++\[[^\\\]]{0,200}+\]\s*+){0,8}?(?:GM|FF|SZ)\[")
TOKEN = re.compile(rf"\[({INSIDE})\]|\[{INSIDE}|[A-Za-z][A-Za-z0-9]*|\S", re.DOTALL)
ESCAPED = re.compile(rf"\\(?:{ESCAPE}|.)", re.DOTALL)
CHARSET = r"CA\[(?<![A-Za-z\[]CA\[)([\w -]{1,30})\]"
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949", "big5": "cp950"}


def by_charset(data: bytes) -> list[tuple[bytes, str]]:
    """The stretches of a file, each with the charset that its games declare, or else UTF-8."""
    starts, names, searched = [0], ["utf-8"], 0
    for found in () if data.isascii() else re.finditer(CHARSET.encode(), data):
        name = found[1].decode().strip().lower()
        name = SUPERSETS.get(name, name)  # programs declare the old standard, and write Windows' form of it
        if name != names[-1] and (roots := list(re.finditer(rb"\(\s*;", data[searched : found.start()]))):
            starts.append(searched + roots[-1].start())
            names.append(name)
        searched = found.end()
    return [
        (data[start:end], name) for start, end, name in zip(starts, [*starts[1:], None], names, strict=True)
    ]


def as_utf8(text: str) -> str:
    return re.sub(CHARSET, "CA[UTF-8]", text)


def split(text: str) -> Iterator[tuple[int, int]]:
    """Text between trees is ignored, as the standard asks, unless it holds moves."""
    start = START.search(text)
    while start:
        end = _tree_end(text, start.start())
        following = START.search(text, end)
        limit = following.start() if following else len(text)
        yield start.start(), limit if STRAY_MOVE.search(text, end, limit) else end
        start = following


def _tree_end(text: str, start: int) -> int:
    """After its closing parenthesis; or, if that is missing, where the next game's root begins."""
    depth, at = 1, start + 1
    while depth and (run := TO_BRACKET.match(text, at)):
        at = run.end()
        if at == len(text) or ROOT.match(text, at):
            break
        depth += 1 if text[at] == "(" else -1
        at += 1
    return at


def parse(text: str) -> tuple[Node, str]:
    """A game's nodes, which have only properties; and the bad syntax at which reading stopped, if any."""
    top = node = Node()
    opened: list[Node] = []
    name, fault = "", "the game has no closing ')'"
    for token in TOKEN.finditer(text):
        word = token[0]
        if word == ";":
            node, name = node.add_variation(""), ""
        elif word == "(":
            opened.append(node)
        elif word == ")":
            node, name = opened.pop(), ""
            if not opened:
                fault = "more moves follow the game's closing ')'" if token.end() < len(text) else ""
                break
        elif word[0].isalpha() and word.isascii():
            name = re.sub("[a-z]", "", word) if word[0].isupper() else word.upper()  # AB was once AddBlack
        elif name and token[1] is not None:
            node.properties.setdefault(name, []).append(token[1])
        else:
            fault = f"'{shorten(word)}' is not a property with a [value]"
            break
    top.variations[0].parent = None
    return top.variations[0], fault


def text_of(value: str) -> str:
    return ESCAPED.sub(lambda found: "" if found[0] == "\\\n" else unescape(found), value)


def value_of(text: str) -> str:
    """Also guards what would look like the start of a game, or like its charset."""
    return escape(re.sub(r"[\\\]]|(?<=\n)\(|(?<=CA)\[", r"\\\g<0>", text))


def spell(properties: Properties) -> str:
    named = ((name, values) for name, values in properties.items() if re.fullmatch("[A-Z][A-Z0-9]*", name))
    return "".join(f"{name}[{']['.join(map(_closed, values))}]" for name, values in named if values)


def _closed(value: str) -> str:
    """An escaped value that cannot break out of its brackets, whoever made it."""
    return escape(re.sub(r"(?s)(\\.)|[\\\]]", lambda found: found[1] or f"\\{found[0]}", value))


def join(head: Node, spelled: Callable[[Node, int], str]) -> str:
    """A tree without its outer parentheses. `spelled` gives the properties of a node at a depth."""
    pieces: list[str] = []
    stack: list[str | tuple[Node, int]] = [(head, 0)]
    while stack:
        if isinstance(item := stack.pop(), str):
            pieces.append(item)
            continue
        node, depth = item
        pieces.append(f";{spelled(node, depth)}")
        branches: list[str | tuple[Node, int]] = [(child, depth + 1) for child in node.variations]
        branches += [text for child in node.variations for text in child.properties.get(UNPLAYABLE, [])]
        for branch in reversed(branches):
            stack += [")", branch, "\n("] if len(branches) > 1 else [branch, "\n"]
    return "".join(pieces)
