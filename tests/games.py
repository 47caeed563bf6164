"""The games that the contract suite runs on, and random play in them."""

import os
from importlib import import_module
from random import Random

from plyworks.adapters import registry
from plyworks.engines.core.result import Result

GAMES = (*registry.GAMES, "toy")
GTP_GAMES = tuple(game for game in GAMES if game != "chess")
SCALE = int(os.environ.get("PLYWORKS_TEST_SCALE", "1"))  # multiplies the size of every random test


def load(game, **options):
    adapter = import_module("tests.toy.adapter").ADAPTER() if game == "toy" else registry.load(game)
    for name, value in options.items():
        adapter.set_option(name, value)
    return adapter


def variants(game):
    """An adapter with default options, then one for each other rule and each extreme size."""
    yield load(game)
    for option in load(game).options:
        values = {"spin": (option.low, option.high), "check": (False, True), "combo": option.choices}
        for value in values[option.kind] if option.changes_rules else ():
            if value != option.default:
                yield load(game, **{option.name: value})


def playout(adapter, seed, plies=150):
    """One game object, at each position of a random game in turn."""
    random, game = Random(seed), adapter.start()
    yield game
    while game.result() is Result.NONE and len(game.history) < plies:
        game.play(random.choice(game.moves()))
        yield game


def positions(game, games, plies=150, every=1):
    """Each position, with its adapter, of `games` random games by default rules and one by each other."""
    for number, adapter in enumerate(variants(game)):
        for seed in range(SCALE * (1 if number else games)):
            for position in playout(adapter, seed, plies):
                if (len(position.history) + seed) % every == 0 or position.result() is not Result.NONE:
                    yield adapter, position


def random_moves(adapter, seed, plies):
    """The moves of a random game, as text."""
    *_, game = playout(adapter, seed, plies)
    return [adapter.format_move(move) for move in game.history]


def finished_game(adapter):
    """A random game that was played until there was no move."""
    games = (list(playout(adapter, seed, 1000))[-1] for seed in range(1000))
    return next(game for game in games if not game.moves())
