"""The JSON that the page sends, checked and turned into records and players."""

import json
from dataclasses import replace
from typing import Any, TypeVar

from plyworks.adapters import registry
from plyworks.adapters.records import Record
from plyworks.arena.shared.seat import Seat
from plyworks.arena.shared.view import new_record
from plyworks.engines.core.errors import InputError
from plyworks.protocol.adapter import Adapter, Cell, Point
from plyworks.protocol.option import Value

T = TypeVar("T")
Json = dict[str, Any]

# What the page may set for analysis: the engine's option, its default and its most.
ANALYSIS = {"lines": ("MultiPV", 1, 5), "threads": ("Threads", 1, 256), "hash": ("Hash", 16, 4096)}
MAX_CLICKS = 64  # towards one move
MAX_CLOCK = 10**6  # seconds


def parse(text: str | bytes) -> Json:
    try:
        return expect(json.loads(text), dict, "a request")
    except (ValueError, RecursionError):
        raise InputError("a request is a JSON object") from None


def expect(value: object, kind: type[T], name: str) -> T:
    if kind is float and type(value) is int and abs(value) < 1e9:
        value = float(value)
    if type(value) is not kind:
        raise InputError(f"{name} must be of type {kind.__name__}")
    return value


def field(message: Json, name: str, default: T) -> T:
    """The named member, which has the type of its default."""
    value = message.get(name)
    return default if value is None else expect(value, type(default), f"'{name}'")


def texts(message: Json, name: str) -> list[str]:
    items: list[object] = field(message, name, [])
    return [expect(item, str, f"each of '{name}'") for item in items]


def table(message: Json, name: str) -> dict[str, str]:
    items: Json = field(message, name, {})
    return {key: expect(item, str, f"each of '{name}'") for key, item in items.items()}


def seconds(message: Json, name: str) -> float:
    if not 0 <= (value := field(message, name, 0.0)) <= MAX_CLOCK:
        raise InputError(f"'{name}' is from 0 to {MAX_CLOCK} seconds")
    return value


def known_game(name: str) -> str:
    if name not in registry.GAMES:
        raise InputError(f"there is no game called '{name}'")
    try:
        registry.load(name)
    except ImportError as error:
        raise InputError(f"{name} is not built: {error}") from None
    return name


def read_record(message: Json) -> Record:
    """Its moves are checked when it is replayed."""
    game = known_game(field(message, "game", ""))
    start = new_record(game, table(message, "options"), field(message, "start", "") or None)
    return replace(start, moves=texts(message, "moves"))


def read_player(value: object, adapter: Adapter[Any]) -> Seat:
    given, usual = expect(value, dict, "a player"), Seat()
    style, level = field(given, "style", usual.style), field(given, "level", usual.level)
    return Seat(style, level, field(given, "seconds", usual.seconds)).checked(adapter)


def read_analysis(given: Json) -> dict[str, Value]:
    options: dict[str, Value] = {}
    for name, (option, usual, most) in ANALYSIS.items():
        if not 1 <= (value := field(given, name, usual)) <= most:
            raise InputError(f"'{name}' is from 1 to {most}, not {value}")
        options[option] = value
    return options


def read_clicks(message: Json) -> list[Point]:
    items: list[object] = field(message, "clicks", [])
    pairs = [[expect(n, int, "a coordinate") for n in expect(item, list, "a click")] for item in items]
    if len(pairs) > MAX_CLICKS or any(len(pair) != 2 for pair in pairs):
        raise InputError(f"a move is up to {MAX_CLICKS} clicks, each a column and a row")
    return [Point(*pair) for pair in pairs]


def read_cells(message: Json, adapter: Adapter[Any], like: list[list[Cell]]) -> list[list[Cell]]:
    """A board of the same size as another, with only the game's pieces on it."""
    known = [(cell._asdict(), cell) for cell in (Cell(), Cell(present=False), *(adapter.pieces or ()))]
    known += [(cell._asdict(), cell) for cell in {cell for row in like for cell in row}]
    rows: list[object] = field(message, "cells", [])
    cells = [[_one_of(known, given) for given in expect(row, list, "a row")] for row in rows]
    if list(map(len, cells)) != list(map(len, like)):
        raise InputError(f"the board has {len(like)} rows of {len(like[0])} cells")
    return cells


def _one_of(known: list[tuple[Json, Cell]], given: object) -> Cell:
    for written, cell in known:
        if written == given:
            return cell
    raise InputError("a cell holds something that the game does not have")
