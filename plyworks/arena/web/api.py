"""Answers about games. The page holds the game and sends all of it, so nothing is kept here."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from plyworks.adapters import records, registry
from plyworks.adapters.records import Collection, Tree
from plyworks.arena.shared.seat import BEGINNERS_LEVEL, signed
from plyworks.arena.shared.view import new_record, perspective_of, play, title
from plyworks.arena.web.messages import Json, field, known_game, read_cells, read_clicks, read_record
from plyworks.arena.web.trees import first_number, read_tree, write_tree
from plyworks.board import Board
from plyworks.engines.core.errors import InputError, RecordError
from plyworks.engines.core.result import Result

STATIC = Path(__file__).with_name("static")
PAGE = 200  # games of a file that one answer lists


def games() -> list[Json]:
    """Every game that can be loaded: a checkout may have built only some."""
    described = []
    for name in registry.GAMES:
        try:
            adapter = registry.load(name)
        except ImportError:
            continue
        described.append(
            {
                "name": name,
                "title": adapter.title,
                "sides": adapter.sides,
                "styles": list(adapter.styles()),
                "options": [asdict(option) for option in adapter.options if option.changes_rules],
                "notes": dict(adapter.guide.options),
                "level": BEGINNERS_LEVEL,
                "scale": adapter.score_scale,
                "pieces": adapter.pieces and [cell._asdict() for cell in adapter.pieces],
                "drawn": (STATIC / "games" / f"{name}.js").exists(),
            }
        )
    return described


def view(message: Json) -> Json:
    """The position after `cursor` moves. A move in `play` is first added to the end.

    A `new` game without a position begins where its rules say, which may be at random.
    """
    record = read_record(message)
    if field(message, "new", False) and record.position is None:
        record = new_record(record.game, record.options, record.adapter().choose_start(None))
    if text := field(message, "play", ""):
        tree = Tree.of(record)
        record = tree.line(play(tree, tree.root.end(), text, ""))
    cursor = field(message, "cursor", len(record.moves))
    if not 0 <= cursor <= len(record.moves):
        raise InputError(f"the game has no position after {cursor} moves")
    record = Board.from_record(record).record()
    seen = perspective_of(record, cursor)
    return vars(seen) | {
        "cells": [[cell._asdict() for cell in row] for row in seen.cells],
        "legal": [{"move": move, "clicks": clicks} for move, clicks in seen.legal.items()],
        "cursor": cursor,
        "moves": record.moves,
        "labels": records.notation(record),
        "options": record.options,
        "start": record.position,
        "rules": record.adapter().rules(),
        "number": first_number(message, record),
    }


def refusal(message: Json) -> Json:
    """Why the clicks make no move after the record's."""
    adapter, game = read_record(message).replay()
    return {"reason": adapter.refusal(game, read_clicks(message))}


def arrange(message: Json) -> Json:
    """The text of a board that was set up by mouse, beginning with the record's start. It may be illegal."""
    adapter, start = read_record(message).set_up()
    cells = read_cells(message, adapter, adapter.cells(start))
    return {"position": adapter.position_of(cells, int(field(message, "turn", 0) != 0))}


def describe(message: Json) -> Json:
    """The page's record, checked, and with all that is shown of it."""
    return write_tree(read_tree(message))


def save(message: Json) -> Json:
    """A loaded game goes back among the other games of its file."""
    tree = signed(read_tree(message))
    suffix = records.suffix(tree.game)
    if message.get("file"):
        name, games, index = _read_file(message)
        return {"name": Path(name).stem + suffix, "text": games.replaced({index: tree})}
    if tree.result is Result.NONE:
        tree.result = Board.from_tree(tree).result()
    return {"name": f"{tree.game}-{datetime.now():%Y%m%d-%H%M%S}{suffix}", "text": records.write([tree])}


def load(data: bytes, name: str, shown: str) -> Json:
    """A file's text, and the start of its list of games. One that names no game is of the game `shown`."""
    text = records.decode(data)
    games = Collection(text, known_game(records.identify(text, shown, name)))
    entries = _entries(games, 0)
    if len(games) <= PAGE and all("faulty" in entry for entry in entries):
        raise RecordError(entries[0]["title"] if entries else "there is no game in it")
    return {"game": games.game, "text": text, "count": len(games), "entries": entries}


def list_games(message: Json) -> Json:
    """More of that list, from the file's `index` on."""
    _, games, index = _read_file(message)
    return {"entries": _entries(games, index)}


def _entries(games: Collection, first: int) -> list[Json]:
    """Each game's title, or its fault."""
    entries: list[Json] = []
    for index in range(first, games.count(first + PAGE)):
        try:
            entries.append({"index": index, "title": title(games[index])})
        except RecordError as error:
            entries.append({"index": index, "title": str(error), "faulty": True})
    return entries


def open_game(message: Json) -> Json:
    """One game of a file that `load` has read."""
    _, games, index = _read_file(message)
    return write_tree(games[index])


def _read_file(message: Json) -> tuple[str, Collection, int]:
    file: Json = field(message, "file", {})
    games = Collection(field(file, "text", ""), known_game(field(message, "game", "")))
    if not games.has(index := field(file, "index", 0)):
        raise InputError(f"the file has no game {index + 1}")
    return field(file, "name", ""), games, index
