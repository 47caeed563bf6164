"""Runs the measures, and prints a table for each game."""

import os
import platform
import shlex
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from plyworks import engines
from plyworks.protocol.client import EngineError
from scripts.benchmarks import common, matches, soak
from scripts.benchmarks.subject import Figure, Measure, Subject
from scripts.tooling.environment import ToolError


def measures(game: str) -> list[Measure]:
    own = f"scripts.benchmarks.{game}"
    shared = [*common.MEASURES, *matches.MEASURES, *soak.MEASURES]
    return [*shared, *(import_module(own).MEASURES if find_spec(own) else ())]


def parse_peer(setting: str) -> tuple[str, list[str]]:
    name, _, command = setting.partition("=")
    try:
        words = [command] if os.path.isfile(command) else shlex.split(command)
    except ValueError as error:
        raise ToolError(f"--peer {setting}: {error}") from None
    if not words:
        raise ToolError(f"--peer takes NAME=COMMAND, not {setting!r}")
    return name.lower(), words


def row(figure: Figure) -> str:
    line = f"  {figure.label:<46}{figure.ours:>9.2f} {figure.unit:<13}"
    if figure.theirs:
        line += f"{figure.peer:<12}{figure.theirs:>9.2f}{figure.ours / figure.theirs:>8.2f}x"
    return line.rstrip()


def report(games: Sequence[str], peer_settings: Sequence[str], only: Sequence[str]) -> None:
    peers = dict(map(parse_peer, peer_settings))
    known = sorted({measure.__name__ for game in games for measure in measures(game)})
    for name in set(only) - set(known):
        raise ToolError(f"unknown measure {name!r}: choose from {', '.join(known)}")
    print(
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, {engines.BUILD} build"
    )
    for game in games:
        print(f"\n{game:<48}{'ours':>9} {'':<13}{'peer':<12}{'theirs':>9}{'ratio':>9}", flush=True)
        subject = Subject(game, peers)
        for measure in measures(game):
            wanted = measure.__name__ in only if only else measure not in soak.MEASURES
            try:
                for figure in measure(subject) if wanted else ():
                    print(row(figure), flush=True)
            except EngineError as error:
                raise ToolError(f"{game}, {measure.__name__}: {error}") from None
