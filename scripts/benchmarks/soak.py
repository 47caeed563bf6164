"""Many fast games between two long-lived engines. It runs only when named: `--only soak`."""

import os
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from plyworks.arena.match import arguments, referee, seats
from plyworks.arena.match.configure import match_settings
from plyworks.arena.match.openings import Generator
from scripts.benchmarks import probes
from scripts.benchmarks.subject import Figure, Subject
from scripts.tooling.environment import say

CLOCK = "0.5+0.005"
GAMES = 10  # times PLYWORKS_TEST_SCALE
FAULTS = {"time": "time losses", "illegal": "illegal moves", "crash": "crashes", "hang": "hangs"}


def soak(subject: Subject) -> Iterator[Figure]:
    """The referee allows no margin. Growth is in peak memory, from the first fifth of the games on."""
    games = GAMES * int(os.environ.get("PLYWORKS_TEST_SCALE", "1"))
    words = [subject.game, "best", "best", "--tc", CLOCK, "--margin", "0"]
    settings, run = match_settings(arguments.parse(words)), secrets.token_hex(8)
    endings: Counter[str] = Counter()
    peaks = []
    try:
        with closing(Generator(settings, [])) as openings:
            for index in range(games):
                outcome = referee.play(referee.Fixture(run, settings, index, openings.opening(index)))
                endings[outcome.ending] += 1
                if outcome.ending in FAULTS:
                    say(f"Game {index + 1}: {outcome.reason}")
                with seats.table(run, settings) as table:
                    pids = [seat.engine.process.child.pid for seat in table if seat.engine]
                peaks.append(max(map(probes.peak_mb, pids)))
    finally:
        seats.release(run)
    for ending, label in FAULTS.items():
        yield Figure(f"soak, {games} games at {CLOCK}: {label}", endings[ending], "games")
    if any(peaks):
        yield Figure("soak, peak memory", max(peaks), "MB")
        yield Figure(f"soak, its growth after game {games // 5}", max(peaks) - peaks[games // 5 - 1], "MB")


MEASURES = (soak,)
