"""Writes a tree as movetext."""

from collections.abc import Callable, Iterable, Iterator

from plyworks.adapters.records.parser import ESCAPE_LINES
from plyworks.adapters.records.record import escape
from plyworks.adapters.records.replay import UNPLAYABLE
from plyworks.adapters.records.tree import Node

COLUMNS = 76  # leaves room for closing parentheses
Label = Callable[[Node], str]


def game_text(tags: Iterable[tuple[str, str]], root: Node, ply: int, label: Label, ending: str) -> str:
    """`ply` numbers the first move: 0 for `1.`, 1 for `1...`."""
    head = [f'[{name} "{_value(value)}"]\n' for name, value in tags]
    escapes = [f"%{line}\n" for text in root.properties.get(ESCAPE_LINES, []) for line in _lines(text)]
    title = [_remark(root.starting_comment)] if root.starting_comment else []
    tokens = [*_notes(root), *_moves([(root.variations[0], ply, True)] if root.variations else [], label)]
    return "".join([*escapes, *title, *head, "\n" * bool(head), _wrap([*tokens, ending]), "\n\n"])


def variation_text(head: Node, ply: int) -> str:
    """One variation with its moves as they stand, without its parentheses."""
    return _wrap(_moves([(head, ply, True)], lambda node: node.move))


def _moves(stack: list[str | tuple[Node, int, bool]], label: Label) -> Iterator[str]:
    """The stack has tokens, and lines: a first node, its ply, and whether to number even p2's move."""
    while stack:
        if isinstance(item := stack.pop(), str):
            yield item
            continue
        node, ply, numbered = item
        if node.starting_comment:
            yield _comment(node.starting_comment)
        if ply % 2 == 0 or numbered or node.starting_comment:
            yield f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {label(node)}"
        else:
            yield label(node)
        yield from _notes(node)
        others = _alternatives(node, ply)
        if node.variations:
            stack.append((node.variations[0], ply + 1, bool(others or node.comment)))
        for other in reversed(others):
            stack += [")", other, "("]


def _alternatives(node: Node, ply: int) -> list[str | tuple[Node, int, bool]]:
    siblings = node.parent.variations if node.parent else [node]
    if siblings[0] is not node:
        return []
    texts = [text for each in siblings for text in each.properties.get(UNPLAYABLE, [])]
    return [*((other, ply, True) for other in siblings[1:]), *texts]


def _notes(node: Node) -> list[str]:
    marks = [f"${nag}" for nag in node.nags]
    return [*marks, _comment(node.comment)] if node.comment else marks


def _comment(text: str) -> str:
    """Braces have no escape, so text that would break out of them goes after semicolons."""
    text = "\n".join(_lines(text))
    return _remark(text) if "}" in text or ("{" in text and "\n[" in text) else f"{{{text}}}"


def _remark(text: str) -> str:
    return "".join(f"; {line}\n" for line in _lines(text))


def _lines(text: str) -> list[str]:
    return escape(text.replace("\r\n", "\n").replace("\r", "\n")).split("\n")


def _value(text: str) -> str:
    return escape(text.replace("\\", "\\\\").replace('"', '\\"')).replace("\n", "\\u000a")


def _wrap(tokens: Iterable[str]) -> str:
    pieces, column, opening = [], 0, ""
    for token in tokens:
        if token == "(":
            opening = token
            continue
        word, opening = opening + token, ""
        if column and word != ")":
            fits = column + len(word) < COLUMNS
            pieces.append(" " if fits else "\n")
            column = column + 1 if fits else 0
        pieces.append(word)
        column = len(word) - word.rfind("\n") - 1 if "\n" in word else column + len(word)
    return "".join(pieces)
