"""The command line: python -m scripts.tuning {play,fit,duel}."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import fields
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from plyworks.adapters.registry import GAMES
from plyworks.arena.flags import between, setting
from plyworks.arena.match.stats import estimate
from plyworks.engines.core.errors import InputError
from plyworks.protocol.replay import MAX_GAME_PLY
from scripts.tuning import store
from scripts.tuning.fit import Goal, fit, loss
from scripts.tuning.play import Plan, duel_pair
from scripts.tuning.samples import Samples, replay

HELD_OUT = 10  # one game in this many tests the fit
FLAGS = {  # each field of Plan and Goal: its lowest and highest value, and its meaning
    "nodes": (1, 10**9, "nodes a move"),
    "opening_plies": (0, 1000, "random moves at the start"),
    "balance": (0, 10**5, "the largest score that an opening may have"),
    "max_plies": (1, MAX_GAME_PLY, "a game is drawn at this length"),
    "seed": (0, 2**63, "chooses the openings"),
    "scale": (1, 10**5, "the score that means 73%% of the points"),
    "score_share": (0, 1, "the share of the search's score in the target; the result is the rest"),
    "shrink": (0, 10**9, "the pull towards the starting weights"),
    "iterations": (1, 10**5, "the most steps to take"),
}


def function(name: str) -> Any:
    try:
        return resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ArgumentTypeError(f"cannot load {name}: {error}") from None


def add_flags(parser: ArgumentParser, settings: type[Plan] | type[Goal]) -> None:
    for field in fields(settings):
        if field.name in FLAGS:
            low, high, meaning = FLAGS[field.name]
            kind = between(int if field.type is int else float, low, high)
            flag = "--" + field.name.replace("_", "-")
            parser.add_argument(flag, type=kind, default=field.default, help=f"{meaning} (%(default)s)")


def flag_values(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name in FLAGS}


def plan_of(arguments: Namespace) -> Plan:
    return Plan(arguments.game, dict(arguments.option), **flag_values(arguments))


def run_play(arguments: Namespace) -> None:
    for count in store.self_play(arguments.file, plan_of(arguments), arguments.games):
        if count % 100 == 0 or count == arguments.games:
            print(f"{count} games", flush=True)


def run_fit(arguments: Namespace) -> None:
    files, goal = [store.read(path) for path in arguments.files], Goal(**flag_values(arguments))
    if sum(len(games) for _, games in files) < 2:
        raise InputError("a fit needs at least two games")

    def samples(held_out: bool) -> Samples:
        parts = (
            (plan, [g for i, g in enumerate(games) if (i % HELD_OUT == 0) == held_out])
            for plan, games in files
        )
        return Samples(chain.from_iterable(replay(plan, games, arguments.features) for plan, games in parts))

    training, test = samples(False), samples(True)
    width = max(training.width, test.width)
    start = np.array(arguments.start(), float) if arguments.start else np.zeros(width)
    if len(start) < width:
        raise InputError(f"there are {width} features, but {len(start)} starting weights")
    weights = fit(training, start, goal)
    for name, each in (("fitted", training), ("held out", test)):
        before, after = loss(each, start, goal), loss(each, weights, goal)
        print(f"{name}: {len(each)} positions, loss {before:.5f} to {after:.5f}", file=sys.stderr)
    print(json.dumps(weights.round(2).tolist()))


def run_duel(arguments: Namespace) -> None:
    plan, one, other = plan_of(arguments), arguments.one(), arguments.other()
    totals = [duel_pair(plan, pair, one, other) for pair in range((arguments.games + 1) // 2)]
    found = estimate([totals.count(halves / 2) for halves in range(5)])
    interval = f"95% interval {found.low:+.0f} to {found.high:+.0f}"
    print(f"{sum(totals):g} of {2 * len(totals)}, {found.elo:+.0f} Elo ({interval})")


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m scripts.tuning", description="Tunes a game's evaluation.")
    commands = parser.add_subparsers(required=True)
    play = commands.add_parser("play", help="add self-play games to a file")
    fitting = commands.add_parser("fit", help="print the weights that best predict the games, as JSON")
    duel = commands.add_parser("duel", help="play two Players against each other")
    for command in (play, duel):
        command.add_argument("game", choices=GAMES)
        command.add_argument("--games", type=between(int, 1, 10**9), default=100, help="in all (%(default)s)")
        command.add_argument(
            "--option", type=setting, action="append", default=[], metavar="NAME=VALUE", help="the game's"
        )
        add_flags(command, Plan)
    play.add_argument("file", type=Path)
    for name in ("one", "other"):
        duel.add_argument(name, type=function, help="MODULE:FUNCTION that makes a Player")
    fitting.add_argument("features", type=function, help="MODULE:FUNCTION from a game to its features")
    fitting.add_argument("files", type=Path, nargs="+")
    fitting.add_argument("--start", type=function, help="MODULE:FUNCTION giving the starting weights (zeros)")
    add_flags(fitting, Goal)
    for command, run in ((play, run_play), (fitting, run_fit), (duel, run_duel)):
        command.set_defaults(run=run)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    arguments = make_parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
