"""Game records: reads and writes each game's file format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from plyworks.adapters.records.collection import Collection
from plyworks.adapters.records.files import decode, replace_text
from plyworks.adapters.records.format import Format, format_of, identify
from plyworks.adapters.records.record import Record, legal_move, rule_options, shorten
from plyworks.adapters.records.tree import Eval, Node, Tree
from plyworks.engines.core.errors import MoveError, PositionError, RecordError, UnreadableMoveError

__all__ = [
    "Collection",
    "Eval",
    "Format",
    "Node",
    "Record",
    "Tree",
    "decode",
    "identify",
    "labels",
    "load",
    "new_tags",
    "notation",
    "parse_move",
    "read",
    "read_line",
    "rule_options",
    "save",
    "scan",
    "suffix",
    "write",
]


def suffix(game: str) -> str:
    """How the names of the game's files end: `.pgn`."""
    return format_of(game).suffix


def new_tags(game: str) -> dict[str, str]:
    """The date, and whatever else the game's format asks of a game that is played today."""
    return format_of(game).new_tags()


def labels(tree: Tree) -> dict[Node, str]:
    """Every move as people write it: SAN in chess."""
    return format_of(tree.game).labels(tree)


def notation(record: Record) -> list[str]:
    """The labels of one line."""
    return list(labels(Tree.of(record)).values())


def parse_move(record: Record, text: str) -> str:
    """The engine's name for a legal next move, given in either notation. Raises MoveError."""
    adapter, game = record.replay()
    try:
        return adapter.format_move(legal_move(adapter, game, text))
    except UnreadableMoveError:
        return format_of(record.game).replay(record).push(text)


def scan(text: str | bytes, game: str | None = None) -> Iterator[Tree | RecordError]:
    """Each game in the text, or the error that names its fault: one bad game does not hide the rest."""
    return iter(Collection(text, game))


def read(text: str | bytes, game: str | None = None) -> list[Tree]:
    """Every game in the text, of which there is at least one. Raises RecordError at the first fault."""
    trees = []
    for item in scan(text, game):
        if isinstance(item, RecordError):
            raise item
        trees.append(item)
    if not trees:
        raise RecordError("there is no game in it")
    return trees


def read_line(start: Record, line: str) -> Record:
    """A line in a list of openings: a position, moves from the start, or `POSITION moves MOVES`."""
    position, keyword, moves = re.sub(r"^(position\s+)?(fen\s+|startpos\b)", "", line).partition("moves ")
    record, kind, doubt = replace(start, moves=[]), format_of(start.game), ""
    try:
        if position.strip():
            record = kind.line_position(record, position.strip())
    except PositionError as error:
        if keyword:
            raise
        moves, doubt = position, f"neither a position ({error}) nor moves: "
    for word in kind.line_moves(record, moves):
        try:
            record.moves.append(parse_move(record, word))
        except MoveError as error:
            raise RecordError(f"{'' if record.moves else doubt}{shorten(word)}: {error}") from None
    return record


def write(games: Iterable[Tree | Record]) -> str:
    trees = (Tree.of(game) if isinstance(game, Record) else game for game in games)
    return "".join(format_of(tree.game).write(tree) for tree in trees)


def load(path: Path, game: str | None = None) -> list[Tree]:
    try:
        return read(path.read_bytes(), game)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def save(path: Path, games: Iterable[Tree | Record]) -> None:
    """Replaces the file, or raises OSError and leaves it as it was."""
    replace_text(path, write(games))
