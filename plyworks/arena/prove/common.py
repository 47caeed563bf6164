"""What `prove` and `verify` share. A game has them if its adapter's package has a module `proof`."""

import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from importlib.util import find_spec
from time import monotonic
from typing import Any

from plyworks.adapters.registry import GAMES, load
from plyworks.arena.flags import between

MODULE = "plyworks.adapters.{}.proof"
PROGRESS_SECONDS = 5


def parser(command: str, description: str) -> ArgumentParser:
    parser = ArgumentParser(f"plyworks {command}", description=description, allow_abbrev=False)
    add = parser.add_argument
    add("game", choices=[game for game in GAMES if find_spec(MODULE.format(game))])
    add("--position", help="the root of the proof (default: the start)")
    add("--moves", default="", help="moves from there to the root, in one argument")
    add("-j", "--concurrency", type=between(int, 1, 4096), metavar="N", help="processes (default 1)")
    add("--scheduler", metavar="ADDRESS", help="work on this Dask cluster, by default on all its threads")
    return parser


def proof_module(args: Namespace) -> Any:
    return import_module(MODULE.format(args.game))


def root(args: Namespace) -> Any:
    adapter = load(args.game)
    game = adapter.start() if args.position is None else adapter.parse_position(args.position)
    for text in args.moves.split():
        game.play(adapter.parse_move(game, text))
    return game


class Progress:
    """Prints a line on stderr every few seconds."""

    def __init__(self) -> None:
        self.due = monotonic() + PROGRESS_SECONDS

    def is_due(self) -> bool:
        return monotonic() >= self.due

    def show(self, text: str) -> None:
        if self.is_due():
            print(text, file=sys.stderr, flush=True)
            self.due = monotonic() + PROGRESS_SECONDS
