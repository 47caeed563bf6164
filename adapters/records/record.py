"""One line of play, as an engine is given it; and helpers for text from files."""

import re
from dataclasses import dataclass, field
from typing import Any

from plyworks.adapters import registry
from plyworks.engines.core.errors import IllegalMoveError, MoveError, OptionError, RecordError
from plyworks.engines.core.game import Game
from plyworks.protocol.adapter import Adapter

NULL_MOVE = "0000"  # hosts may send it to an engine, but it is no move of a game
UNWRITABLE = re.compile("[\0\r\ud800-\udfff]")  # surrogates stand for a name's bytes that are not UTF-8
ESCAPE = r"u(?:000[0ad]|d[89a-f][0-9a-f]{2})"  # follows a backslash


@dataclass
class Record:
    """A set-up and the moves from it, in the engine's notation."""

    game: str
    moves: list[str] = field(default_factory=list)
    position: str | None = None  # None for the start position
    options: dict[str, str] = field(default_factory=dict)  # the game's own, as `setoption` takes them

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
                game.play(legal_move(adapter, game, text))
            except MoveError as error:
                raise RecordError(f"ply {number} ({shorten(text)}): {error}") from None
        return adapter, game


def legal_move(adapter: Adapter[Any], game: Game, text: str) -> int:
    """As `Adapter.parse_move`, without the null move."""
    if text == NULL_MOVE:
        raise IllegalMoveError("a null move cannot be played")
    return adapter.parse_move(game, text)


def rule_options(adapter: Adapter[Any]) -> dict[str, str]:
    """The options that a record must keep, as text."""
    rules = (option for option in adapter.options if option.changes_rules)
    return {option.name: option.format(adapter.values[option.name]) for option in rules}


def escape(text: str) -> str:
    """Spells out, as `\\udceb`, what a UTF-8 text file cannot hold."""
    return UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def unescape(found: re.Match[str]) -> str:
    """The character for a backslash and what follows it: one character, or an `ESCAPE`."""
    return found[0][1] if len(found[0]) == 2 else chr(int(found[0][2:], 16))


def shorten(text: str, most: int = 30) -> str:
    """Text from a file, made fit for an error message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:most])
    return shown + "..." * (len(text) > most)
