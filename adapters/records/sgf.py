"""The syntax of SGF: a collection of trees, read as their main lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from adapters.records.record import one_line, shorten

Node = dict[str, list[str]]

START = re.compile(r"\(\s*;")
STRAY_MOVE = re.compile(r";\s*[BW]\s*\[")
TOKEN = re.compile(r"\[(?:[^\\\]]++|\\.)*+\]?|[A-Za-z]+|\S", re.DOTALL)
VALUE = re.compile(r"\[((?:[^\\\]]++|\\.)*+)\]", re.DOTALL)


@dataclass
class Tree:
    line: int
    nodes: list[Node] = field(default_factory=list)
    fault: str = ""  # bad syntax, which follows the last of `nodes`


def split(text: str) -> Iterator[Tree]:
    """Text between trees is ignored, as the standard asks, unless it holds moves."""
    line, counted = 1, 0
    start = START.search(text)
    while start:
        line += text.count("\n", counted, start.start())
        tree, counted = Tree(line), start.start()
        end = _read_tree(text, start.start(), tree)
        start = START.search(text, end)
        if STRAY_MOVE.search(text, end, start.start() if start else len(text)):
            tree.fault = tree.fault or "more moves follow the game's closing ')'"
        yield tree


def _read_tree(text: str, start: int, tree: Tree) -> int:
    """Fills in the tree, and returns where its text ends."""
    depth, on_main_line = 0, True
    values: list[str] | None = None
    for token in TOKEN.finditer(text, start):
        word = token[0]
        if word == "(":
            depth += 1
        elif word == ")":
            depth -= 1
            on_main_line = False  # the main line takes every first branch, so it ends at the first ')'
            if depth == 0:
                return token.end()
        elif not on_main_line or tree.fault:
            continue
        elif word == ";":
            tree.nodes.append({})
            values = None
        elif word.isascii() and word.isalpha():
            name = re.sub("[a-z]", "", word) or word.upper()  # old files spell AB as AddBlack
            values = tree.nodes[-1].setdefault(name, [])
        elif values is not None and (value := VALUE.fullmatch(word)):
            values.append(re.sub(r"\\\n|\\(.)", r"\1", value[1]))
        else:
            tree.fault = f"'{shorten(word)}' is not a property with a [value]"
            tree.nodes[-1] = {name: found for name, found in tree.nodes[-1].items() if found}
    tree.fault = tree.fault or "the game has no closing ')'"
    return len(text)


def join(nodes: Sequence[Node]) -> str:
    return "(" + "\n".join(";" + "".join(_property(*item) for item in node.items()) for node in nodes) + ")\n"


def _property(name: str, values: list[str]) -> str:
    escaped = [one_line(value).replace("\\", "\\\\").replace("]", "\\]") for value in values]
    return f"{name}[{']['.join(escaped)}]" if values else ""
