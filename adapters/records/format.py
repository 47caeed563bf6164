"""What a file format provides, and which formats each game has."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from enum import IntEnum
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar

from plyworks.adapters import registry
from plyworks.adapters.records.record import Record, shorten
from plyworks.adapters.records.replay import Replay
from plyworks.adapters.records.tree import Node, Tree
from plyworks.engines.core.errors import RecordError

HEAD = 65536  # characters by which a file is recognised


class Likeness(IntEnum):
    NONE = 0
    LIKELY = 1  # by the look of its moves
    DECLARED = 2  # the file says so


class GameError(RecordError):
    """Why one game is refused, and where in it."""

    def __init__(self, cause: object, place: str = "") -> None:
        super().__init__(shorten(str(cause), 160))
        self.place = place


class Reader(ABC):
    """A file format that is read. `adapters/<game>/records.py` lists the game's in `FORMATS`."""

    suffix: ClassVar[str]

    def __init__(self, game: str) -> None:
        self.game = game

    @abstractmethod
    def recognise(self, head: str) -> Likeness:
        """Whether a file that begins so is in this format, and about this game."""

    @abstractmethod
    def split(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each game starts and ends, found lazily and without the rules."""

    @abstractmethod
    def read(self, text: str, rules: dict[str, str]) -> Tree:
        """One game, with its moves checked, under `rules` where it names none. Raises InputError."""

    def holds_games(self, text: str) -> bool:
        """Whether a book of openings is in this format, rather than a list with one on each line."""
        return self.recognise(text[:HEAD]) is Likeness.DECLARED


class Format(Reader):
    """A format that is written too: the first of a game's `FORMATS`."""

    replay: ClassVar[type[Replay]] = Replay  # reads moves as people write them

    @abstractmethod
    def write(self, tree: Tree) -> str:
        """One game, ending so that another may follow."""

    def copy(self, text: str) -> str:
        """Games as they were read, fit to stand in a UTF-8 file."""
        return text

    def new_tags(self) -> dict[str, str]:
        """The tags of a game that is played today."""
        return {"Date": f"{date.today():%Y.%m.%d}"}

    def labels(self, tree: Tree) -> dict[Node, str]:
        """Every move as people write it."""
        return {node: node.move for node in tree.root.walk() if node.parent}

    def line_position(self, start: Record, text: str) -> Record:
        """The set-up of one line in a list of openings. Raises PositionError."""
        adapter = start.adapter()
        return replace(start, position=adapter.format_position(adapter.parse_position(text)))

    def line_moves(self, start: Record, line: str) -> list[str]:
        """The written moves of one line in a list of openings."""
        return re.sub(r"(?<!\S)[0-9]+\.+|,|(?:\*|\s(?:1-0|0-1|1/2-1/2))$", " ", line).split()


@cache
def readers(game: str) -> tuple[Reader, ...]:
    module = f"plyworks.adapters.{game}.records"
    kinds = import_module(module if find_spec(module) else "plyworks.adapters.records.plain").FORMATS
    return tuple(kind(game) for kind in kinds)


def format_of(game: str) -> Format:
    first = readers(game)[0]
    assert isinstance(first, Format)
    return first


def identify(text: str, usual: str = registry.GAMES[0], name: str = "") -> str:
    """The game that a file is about: by its text, or else by its name, or else `usual`."""
    head, claims = text[:HEAD], {}
    for game in registry.GAMES:
        with suppress(ImportError):  # a checkout may have built only some games
            claims[game] = max(
                (reader.recognise(head), name.lower().endswith(reader.suffix), game == usual)
                for reader in readers(game)
            )
    return max(claims, key=claims.__getitem__)
