"""The command line of `plyworks play`."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from plyworks.adapters.registry import GAMES
from plyworks.arena.flags import between, setting
from plyworks.arena.play.sitting import Sitting, human_sides
from plyworks.arena.shared.seat import HUMAN, Seat
from plyworks.arena.shared.view import new_record


def main(argv: Sequence[str]) -> None:
    arguments = _parser().parse_args(argv)
    record = new_record(arguments.game, dict(arguments.option), arguments.position)
    adapter = record.adapter()
    players = [arguments.p1, arguments.p2]
    usual_side = "2" if arguments.p1 not in (None, HUMAN) else "1"
    humans = human_sides(arguments.side or usual_side, adapter.sides)
    styles = [player or (HUMAN if side in humans else arguments.style) for side, player in enumerate(players)]
    Seat(arguments.style).checked(adapter)
    seats = [Seat(style, arguments.level, arguments.time).checked(adapter) for style in styles]
    _prepare_streams()
    Sitting(record, seats, arguments.delay).run(arguments.load)


def _parser() -> argparse.ArgumentParser:
    usual = Seat()
    parser = argparse.ArgumentParser(
        prog="plyworks play", description="Play a game in the terminal. Type `help` there for its commands."
    )
    add = parser.add_argument
    add("game", choices=GAMES)
    add("--side", help="the side that you play: its name, 1 (the default), 2, both or none")
    add("--style", type=str.lower, default=usual.style, help="the engine's style (default: best)")
    add("--level", type=int, default=usual.level, metavar="N", help="its skill, 0 to 20 (default: 20)")
    add(
        "--time",
        type=float,
        default=usual.seconds,
        metavar="SECONDS",
        help="its time for a move (default: 1)",
    )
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
        help="a rule, such as BoardSize=19",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--position", help="start here, in the game's position notation")
    start.add_argument("--load", metavar="FILE", help="go on with a saved game")
    return parser


def _prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` line editing and history)
