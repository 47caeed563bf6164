"""The command line of `plyworks play`."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from plyworks.adapters.registry import GAMES
from plyworks.arena.flags import between, setting
from plyworks.arena.play.clock import GameClock
from plyworks.arena.play.settings import set_up
from plyworks.arena.play.sitting import Sitting
from plyworks.arena.shared.seat import BEGINNERS_LEVEL


def main(argv: Sequence[str]) -> None:
    arguments = _parser().parse_args(argv)
    record, seats = set_up(arguments)
    clock = GameClock(arguments.clock) if arguments.clock else None
    _prepare_streams()
    Sitting(record, seats, arguments.delay, clock).run(arguments.load)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plyworks play", description="Play a game in the terminal. Type `help` there for its commands."
    )
    add = parser.add_argument
    add("game", choices=GAMES)
    add("--side", help="the side that you play: its name, 1 (the default), 2, both or none")
    add("--style", type=str.lower, help="the engine's style (default: best)")
    add(
        "--level",
        type=int,
        metavar="N",
        help=f"its skill, 0 to 20 (default: {BEGINNERS_LEVEL} for `best` against a person, else 20)",
    )
    add("--time", type=float, metavar="SECONDS", help="its most time for a move (default: 1)")
    add("--clock", metavar="MINUTES[+SECONDS]", help="each side's time for the game, and its gain for a move")
    add("--p1", type=str.lower, metavar="PLAYER", help="who moves first: human, or a style")
    add("--p2", type=str.lower, metavar="PLAYER", help="who moves second: human, or a style")
    add(
        "--delay",
        type=between(float, 0, 60),
        default=0,
        metavar="SECONDS",
        help="a pause after each move between engines",
    )
    add(
        "--option",
        type=setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a rule or any engine option, such as BoardSize=19 or Threads=2",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--position", help="start here: a position, or for Chess960 its number or `random`")
    start.add_argument("--load", metavar="FILE", help="go on with a saved game")
    return parser


def _prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` line editing and history)
