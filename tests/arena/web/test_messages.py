"""Seeded random messages from the page: each gets an answer or an InputError."""

import json
from contextlib import suppress
from random import Random

import pytest

from plyworks.adapters import registry
from plyworks.arena.web import api, messages
from plyworks.engines.core.errors import InputError
from tests.contract.test_fuzz import mutate
from tests.games import SCALE, load, random_moves

ODD_VALUES = (None, True, -1, 0, 10**30, 0.5, float("nan"), float("inf"), "", "\ud800", "a\nb", [], [[]], {})


def mangle(random, value, words):
    """The value with one part replaced, or one text changed."""
    if isinstance(value, dict | list) and value and random.random() < 0.9:
        place, copy = (
            random.choice(list(value if isinstance(value, dict) else range(len(value)))),
            value.copy(),
        )
        copy[place] = mangle(random, value[place], words)
        return copy
    if isinstance(value, str) and random.random() < 0.7:
        return mutate(random, value, words)
    return random.choice(ODD_VALUES)


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_board_gives_its_position_and_a_mangled_one_is_answered_or_refused(game):
    random, view = Random(2), api.view({"game": game})
    good = {"game": game, "cells": view["cells"], "turn": 0}
    assert api.arrange(good) == {"position": view["position"]}
    for _ in range(40 * SCALE):
        with suppress(InputError):
            message = messages.parse(json.dumps(mangle(random, good, ["K"])))
            assert api.arrange(message)["position"].isprintable()


def think(message):
    """What the socket does before it starts an engine."""
    record = messages.read_record(message)
    assert (record.position or "").isprintable()
    messages.read_analysis(messages.field(message, "analysis", {}))
    return vars(messages.read_player(message.get("player", {}), record.adapter()))


def save_and_load(message):
    saved = api.save(message)
    try:
        loaded = api.load(saved["text"].encode(errors="replace"), saved["name"], message["game"])
    except InputError as error:
        pytest.fail(f"{saved['text']} was saved, but: {error}")
    opened = api.open_game({"game": loaded["game"], "file": {"text": loaded["text"]}})
    assert len(opened["nodes"]) == len(message.get("nodes") or [{}])
    return loaded


@pytest.mark.parametrize("game", registry.GAMES)
def test_any_message_is_answered_or_refused(game):
    random, adapter, answered = Random(1), load(game), 0
    *moves, last = random_moves(adapter, 1, 3)
    first = [*moves, last][0]
    player = {"style": "best", "level": 3, "seconds": 0.5}
    good = {
        "game": game,
        "start": adapter.format_position(adapter.start()),
        "moves": moves,
        "play": last,
        "options": {
            option.name: option.format(option.default)
            for option in adapter.options[:1]
            if option.changes_rules
        },
        "cursor": 1,
        "new": True,
        "clicks": [[0, 1], [2, 2]],
        "analysis": {"lines": 5, "threads": 2, "hash": 64},
        "players": ["A", "B"],
        "result": "draw",
        "number": 1,
        "nodes": [
            {"comment": "fine"},
            {
                "parent": 0,
                "move": first,
                "nags": [1],
                "comment": "[%eval 0.5]",
                "player": player,
                "clock": 59.5,
                "final": True,
            },
            {"parent": 0, "move": first, "before": "or", "properties": {"LB": ["aa:x"]}},
        ],
        "tags": {"Event": "test"},
        "player": player,
    }
    words = [good["start"], *moves, *registry.GAMES, '"\\[]{}();\n']
    for _ in range(150 * SCALE):
        text = json.dumps(mangle(random, good, words))
        text = mutate(random, text, [text]) if random.random() < 0.3 else text
        with suppress(InputError):
            respond = random.choice((api.view, api.refusal, api.describe, save_and_load, think))
            answer = respond(messages.parse(text))
            json.dumps(answer, allow_nan=False)
            answered += 1
    assert 0 < answered < 150 * SCALE
