"""Game records: reads and writes each game's file format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from adapters.records.files import read_text, replace_text
from adapters.records.record import Format, Record, rule_options, shorten
from adapters.records.tagged import PlainFormat
from adapters.records.tree import Eval, Node, Tree
from adapters.registry import GAMES
from engines.core.errors import MoveError, PositionError, RecordError, UnreadableMoveError

__all__ = [
    "Eval",
    "Node",
    "Record",
    "Tree",
    "identify",
    "load",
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
    return _format(game).suffix


def notation(record: Record) -> list[str]:
    """The moves as people write them: SAN in chess."""
    return _format(record.game).notation(record)


def parse_move(record: Record, text: str) -> str:
    """The engine's name for a legal next move, given in either notation. Raises MoveError."""
    adapter, game = record.replay()
    try:
        move = adapter.parse_move(game, text)
    except UnreadableMoveError:
        move = _format(record.game).move_reader(record, adapter, game)(text)
    return adapter.format_move(move)


def identify(text: str) -> str:
    """The game that a file is about."""
    if re.match(r"[^\[{]*\(\s*;\s*[A-Z]+\s*\[", text[:4096]):
        return "gomoku"
    bare = re.sub(r"\{[^}]*\}?", " ", text[:65536])
    if (named := re.search(r'\[Game\s+"(\w+)"', bare)) and named[1].lower() in GAMES:
        return named[1].lower()
    if named and '[Version "' in bare:
        raise RecordError(f"there is no game called '{shorten(named[1])}'")
    if re.search(r'\[GameType\s|\[FEN\s+"[BW]:|(?:^|\s)1\.+\s*[0-9]+[-x][1-9]', bare):
        return "checkers"
    return "chess"


def scan(text: str, game: str | None = None) -> Iterator[Record | RecordError]:
    """Each game in the text, or the error that names its fault: one bad game does not hide the rest."""
    if "\0" in text:
        raise RecordError("this is not UTF-8 text")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _format(game or identify(text)).scan(text)


def read(text: str, game: str | None = None) -> list[Record]:
    """Every game in the text, of which there is at least one. Raises RecordError at the first fault."""
    records = []
    for item in scan(text, game):
        if isinstance(item, RecordError):
            raise item
        records.append(item)
    if not records:
        raise RecordError("there is no game in it")
    return records


def read_line(start: Record, line: str) -> Record:
    """A line in a list of openings: a position, moves from the start, or `POSITION moves MOVES`."""
    position, keyword, moves = re.sub(r"^(position\s+)?(fen\s+|startpos\b)", "", line).partition("moves ")
    record, adapter, doubt = replace(start, moves=[]), start.adapter(), ""
    try:
        if position.strip():
            record.position = adapter.format_position(adapter.parse_position(position.strip()))
    except PositionError as error:
        if keyword:
            raise
        moves, doubt = position, f"neither a position ({error}) nor moves: "
    for word in _format(start.game).line_moves(record, moves):
        try:
            record.moves.append(parse_move(record, word))
        except MoveError as error:
            raise RecordError(f"{'' if record.moves else doubt}{shorten(word)}: {error}") from None
    return record


def write(records: Iterable[Record]) -> str:
    return "".join(_format(record.game).write(record) for record in records)


def load(path: Path, game: str | None = None) -> list[Record]:
    try:
        return read(read_text(path), game)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def save(path: Path, records: Iterable[Record]) -> None:
    """Replaces the file, or raises OSError and leaves it as it was."""
    replace_text(path, write(records))


@cache
def _format(game: str) -> Format:
    module = f"adapters.{game}.records"
    kind: type[Format] = import_module(module).FORMAT if find_spec(module) else PlainFormat
    return kind(game)
