"""The match runner and game records, for every game."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from plyworks.adapters import records
from plyworks.engines.core.result import Result
from scripts.benchmarks.subject import Figure, Subject
from scripts.tooling.environment import COMMANDS, EXE

MATCH_PLIES = 4000
MATCH_GAMES = 300
RECORD_PLIES = 40


def match_runner(subject: Subject) -> Iterator[Figure]:
    """Random play, so that nearly all the time is overhead. Two lengths cancel the start-up."""
    short_seconds, short_plies, _ = _match(subject.game, 4)
    more = min(4 * MATCH_PLIES // short_plies, MATCH_GAMES)
    seconds, plies, referee = _match(subject.game, 4 + more)
    yield Figure("match, referee alone", referee, "ms a move")
    whole = 1000 * (seconds - short_seconds) / (plies - short_plies)
    yield Figure("match, with engines, pipes and disk", whole, "ms a move")
    yield Figure("match, length of a game", plies / (4 + more), "plies")


def record_loading(subject: Subject) -> Iterator[Figure]:
    random, games = Random(1), []
    for _ in range(100):
        game = subject.adapter.start()
        while game.result() is Result.NONE and len(game.history) < RECORD_PLIES:
            game.play(random.choice(game.moves()))
        games.append(
            records.Record(subject.game, [subject.adapter.format_move(move) for move in game.history])
        )
    text = records.write(games)
    for copies in (10, 100):
        started = perf_counter()
        loaded = records.read(text * copies, subject.game)
        yield Figure(f"load {len(loaded):,} games", perf_counter() - started, "s")


def _match(game: str, games: int) -> tuple[float, int, float]:
    """The seconds and plies of a whole match, and the referee's own milliseconds a move."""
    with TemporaryDirectory() as folder:
        command = [
            str(COMMANDS / f"plyworks{EXE}"),
            "match",
            game,
            "random",
            "random",
            "--out",
            folder,
            "--json",
        ]
        command += ["--games", str(games), "--nodes", "1", "--opening-plies", "0", "--seed", "1"]
        started = perf_counter()
        summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        seconds = perf_counter() - started
        lines = Path(folder, "match.jsonl").read_text().splitlines()[1:]
    return seconds, sum(json.loads(line)["plies"] for line in lines), summary["overhead_ms"]


MEASURES = (match_runner, record_loading)
