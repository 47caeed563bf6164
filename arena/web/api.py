"""Answers about games. The page holds the game and sends all of it, so nothing is kept here."""

from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from adapters import records, registry
from adapters.records import Record, Tree
from arena.table.seat import signed
from arena.table.view import play, title, view_of
from arena.web.messages import Json, field, known_game, read_record, read_seat, read_tree, write_record
from engines.core.errors import InputError, RecordError

STATIC = Path(__file__).with_name("static")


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
                "drawn": (STATIC / "games" / f"{name}.js").exists(),
            }
        )
    return described


def view(message: Json) -> Json:
    """The position after `cursor` moves. A move in `play` is first added to the end."""
    record = read_record(message)
    if text := field(message, "play", ""):
        tree = Tree.of(record)
        record = tree.line(play(tree, tree.root.end(), text, ""))
    cursor = field(message, "cursor", len(record.moves))
    if not 0 <= cursor <= len(record.moves):
        raise InputError(f"the game has no position after {cursor} moves")
    record = _in_engine_notation(record)
    seen = view_of(record, cursor)
    return vars(seen) | {
        "cells": [[cell._asdict() for cell in row] for row in seen.cells],
        "legal": [{"move": move, "clicks": clicks} for move, clicks in seen.legal.items()],
        "cursor": cursor,
        "moves": record.moves,
        "labels": records.notation(record),
        "options": record.options,
    }


def save(message: Json) -> Json:
    record = _in_engine_notation(read_record(message))
    seats: list[object] = field(message, "seats", [{}, {}])
    if len(seats) != 2:
        raise InputError("a game has two seats")
    tree, names = read_tree(message, record), [read_seat(seat, record).name for seat in seats]
    if set(tree.players) <= {"", "?"}:
        for node, turn in zip(tree.root.mainline(), view_of(record).turns, strict=False):
            node.player = names[turn]
    return {
        "name": f"{record.game}-{datetime.now():%Y%m%d-%H%M%S}{records.suffix(record.game)}",
        "text": records.write([signed(tree)]),
    }


def load(data: bytes, name: str, shown: str) -> Json:
    """A file's games, or their faults. A file that does not say what it holds is of the game `shown`."""
    text = records.decode(data)
    game = known_game(records.identify(text, shown, name))
    items = list(records.scan(text, game))
    if not any(isinstance(item, Tree) for item in items):
        raise RecordError(str(items[0]) if items else "there is no game in it")
    entries = [
        {"title": title(item), "record": write_record(item)}
        if isinstance(item, Tree)
        else {"title": str(item)}
        for item in items
    ]
    return {"game": game, "entries": entries}


def _in_engine_notation(record: Record) -> Record:
    adapter, game = record.replay()
    return replace(record, moves=[adapter.format_move(move) for move in game.history])
