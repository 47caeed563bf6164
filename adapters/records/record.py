"""A stored game, whatever its file format."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

from adapters import registry
from engines.core.errors import MoveError, OptionError, RecordError
from engines.core.game import Game
from engines.core.result import Result
from protocol.adapter import Adapter


@dataclass
class Record:
    """The main line of one game. Positions and moves are in the engine's notation."""

    game: str
    moves: list[str] = field(default_factory=list)
    position: str | None = None  # None for the start position
    options: dict[str, str] = field(default_factory=dict)  # the game's own, as `setoption` takes them
    players: tuple[str, str] = ("?", "?")  # p1 and p2
    result: Result = Result.NONE
    comments: dict[int, str] = field(default_factory=dict)  # by the number of moves before the comment
    tags: dict[str, str] = field(default_factory=dict)  # the rest, by PGN's names: Event, Date, Termination

    def adapter(self) -> Adapter[Any]:
        """A new adapter with the record's options."""
        adapter = registry.load(self.game)
        known = {option.name.lower(): option for option in adapter.options}
        for name, text in self.options.items():
            if (option := known.get(name.lower())) is None:
                raise OptionError(f"{adapter.title} has no option '{name}'")
            adapter.set_option(option.name, option.parse(text))
        return adapter

    def set_up(self) -> tuple[Adapter[Any], Game]:
        """The adapter, and the game before its first move."""
        adapter = self.adapter()
        return adapter, adapter.start() if self.position is None else adapter.parse_position(self.position)

    def replay(self) -> tuple[Adapter[Any], Game]:
        """The adapter, and the game after its last move."""
        adapter, game = self.set_up()
        for number, text in enumerate(self.moves, 1):
            try:
                game.play(adapter.parse_move(game, text))
            except MoveError as error:
                raise RecordError(f"ply {number} ({shorten(text)}): {error}") from None
        return adapter, game

    def annotate(self, text: str) -> None:
        """Adds to the comment after the last move."""
        ply = len(self.moves)
        if text := one_line(text):
            self.comments[ply] = f"{self.comments[ply]} {text}" if ply in self.comments else text


class Format(ABC):
    """A file format. `adapters/<game>/records.py` names the game's own in `FORMAT`."""

    suffix: ClassVar[str]

    def __init__(self, game: str) -> None:
        self.game = game

    @abstractmethod
    def scan(self, text: str) -> Iterator[Record | RecordError]:
        """Each game in turn, with its moves checked, or the error that refuses it."""

    @abstractmethod
    def write(self, record: Record) -> str:
        """One game, ending so that another may follow."""

    def notation(self, record: Record) -> list[str]:
        """The moves as people write them."""
        return list(record.moves)

    def line_moves(self, start: Record, line: str) -> list[str]:
        """The written moves of one line in a list of openings."""
        return re.sub(r"(?<!\S)[0-9]+\.+|,|\s(?:\*|1-0|0-1|1/2-1/2)$", " ", line).split()

    def move_reader(self, record: Record, adapter: Adapter[Any], game: Game) -> Callable[[str], int]:
        """What turns each move after the record's last into a legal move of `game`, played between calls."""
        return lambda text: adapter.parse_move(game, text)


def rule_options(adapter: Adapter[Any]) -> dict[str, str]:
    """The options that a record must keep, as text."""
    rules = (option for option in adapter.options if option.changes_rules)
    return {option.name: option.format(adapter.values[option.name]) for option in rules}


def refusal(number: int, line: int, place: str, cause: object) -> RecordError:
    return RecordError(f"game {number} (line {line}){place and ', ' + place}: {shorten(str(cause), 160)}")


def one_line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())


def shorten(text: str, most: int = 30) -> str:
    """Text from a file, made fit for an error message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:most])
    return shown + "..." * (len(text) > most)
