"""Checks what a caller gives for a game and its options. Boards under the same rules share one `Rules`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from os import PathLike, fspath
from typing import Any

from plyworks.adapters import registry
from plyworks.adapters.records.record import Record, rule_options, shorten
from plyworks.engines.core.errors import OptionError, UnknownGameError
from plyworks.engines.core.game import Game
from plyworks.engines.core.move_names import MoveNames
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.option import Value

Setting = Value | PathLike[str]
LONGEST_TEXT = 10_000  # of a position or an option's value


class Rules:
    """An adapter whose options never change, with the names of the moves that have come up."""

    def __init__(self, adapter: Adapter[Any]) -> None:
        self.adapter = adapter
        self.options = rule_options(adapter)
        self._names: dict[int, str] = {}
        self.codes: dict[str, int] = {}  # the last move with each name; another position may mean another
        self.legal_names: Callable[[Game], list[str]] = MoveNames(self.name).legal

    @cached_property
    def start(self) -> Game:
        """Never played on: its `origin` is quicker than the adapter's `start`."""
        game: Game = self.adapter.start()
        return game

    def name(self, move: int) -> str:
        name = self._names[move] = self._names.get(move) or self.adapter.format_move(move)
        self.codes[name] = move
        return name


def rules_of(game: str, options: Mapping[str, Setting]) -> Rules:
    usual = _rules(known_game(game), ())
    if not options:
        return usual
    return _rules(game, tuple((usual.options | spelled(options, usual.options, game)).items()))


@lru_cache(maxsize=64)
def _rules(game: str, options: tuple[tuple[str, str], ...]) -> Rules:
    return Rules(Record(game, options=dict(options)).adapter())


def known_game(game: object) -> str:
    if not isinstance(game, str) or game not in registry.GAMES:
        raise UnknownGameError(f"there is no game {quoted(game)}: choose from {', '.join(registry.GAMES)}")
    return game


def merged(options: Mapping[str, Setting] | None, more: Mapping[str, Setting]) -> dict[str, Setting]:
    if not isinstance(options, Mapping | None):
        raise OptionError(f"options are a mapping of names to values, not {quoted(options)}")
    return {**(options or {}), **more}


def spelled(options: Mapping[str, Setting], names: Iterable[str], owner: str) -> dict[str, str]:
    """Options under their own names, with their values as text. `skill_level` names `Skill Level`."""
    known = {_plain(name): name for name in names}
    for name in options:
        if not isinstance(name, str) or _plain(name) not in known:
            listed = ", ".join(known.values()) or "none"
            raise OptionError(f"{owner} has no option {quoted(name)}; it has {listed}")
    return {known[_plain(name)]: _text(name, value) for name, value in options.items()}


def _plain(name: str) -> str:
    return re.sub("[ _]", "", name.lower())


def _text(name: str, value: object) -> str:
    if isinstance(value, int) and abs(value) < 2**64:
        return str(value).lower()
    text = fspath(value) if isinstance(value, PathLike) else value
    if not isinstance(text, str) or len(text) > LONGEST_TEXT or not text.isprintable():
        raise OptionError(f"{name} cannot be {quoted(value)}")
    return text


def quoted(value: object) -> str:
    """Anything, fit for an error message."""
    return f"'{shorten(value)}'" if isinstance(value, str) else f"of type {type(value).__name__}"
