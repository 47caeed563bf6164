"""The measures that apply to every game."""

from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from plyworks.adapters import registry
from plyworks.engines.core.game import Game
from plyworks.engines.core.result import Result
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.client import Go
from scripts.benchmarks import probes
from scripts.benchmarks.playouts import playouts
from scripts.benchmarks.subject import Figure, Subject
from scripts.tooling import sources
from scripts.tooling.bundle import DIST, FOLDER
from scripts.tooling.environment import COMMANDS, EXE

LONG_GAME = 200  # plies
HASH_MB = 64


def bench(subject: Subject) -> Iterator[Figure]:
    with subject.engine() as engine:
        engine.send("bench")
        nodes, speed = probes.await_line(engine.process, r"(\d+) nodes (\d+) nps").groups()
    yield Figure(f"bench, {nodes} nodes", int(speed) / 1e6, "M nodes/s")


def perft(subject: Subject) -> Iterator[Figure]:
    """Goes deeper until the count takes long enough to time."""
    with subject.engine() as engine:
        for depth in count(1):
            leaves, seconds = probes.timed_perft(engine, depth)
            if seconds > 0.15 or not leaves:
                yield Figure(f"perft {depth}", leaves / seconds / 1e6, "M leaves/s")
                return


def start_up(subject: Subject) -> Iterator[Figure]:
    """Binaries are measured where scripts/bundle has made them."""
    for command in sources.commands_of(subject.game):
        pbrain = command.startswith("pbrain")
        greeting, answer = ("START 15", "OK") if pbrain else (subject.dialect, f"{subject.dialect}ok")
        for form, folder in {"installed": COMMANDS, "one-file": DIST, "one-folder": FOLDER}.items():
            if (program := folder / f"{command}{EXE}").exists():
                time = probes.start_up_ms([str(program)], greeting, answer)
                yield Figure(f"start to {answer}, {form} {command}", time, "ms")


def stop(subject: Subject) -> Iterator[Figure]:
    for style in subject.adapter.styles():
        with subject.engine({"Style": style}) as engine:
            yield Figure(
                f"stop, {style}, worst", probes.stop_ms(engine, subject.adapter.bench_positions), "ms"
            )


def movetime(subject: Subject) -> Iterator[Figure]:
    """Below zero where the engine answers early."""
    with subject.engine() as engine:
        positions = subject.adapter.bench_positions[: probes.REPEATS]
        longest = max(engine.search(position, [], Go(movetime=0.1)).seconds for position in positions)
    yield Figure("movetime 100 overrun, worst", (longest - 0.1) * 1000, "ms")


def overhead(subject: Subject) -> Iterator[Figure]:
    """From `position` to `bestmove` of a search of one node, late in a long game on the largest board."""
    adapter = registry.load(subject.game)
    sizes = {option.name: option.high for option in adapter.options if option.name in adapter.size_options}
    for name, size in sizes.items():
        adapter.set_option(name, size)
    moves = max((long_game(adapter, Random(seed)) for seed in range(3)), key=len)
    times = []
    with subject.engine(sizes) as engine:
        for ply in range(max(len(moves) - 30, 0), len(moves) + 1, 2):
            started = perf_counter()
            engine.search(None, moves[:ply], Go(nodes=1))
            times.append(engine.process.arrival - started)
    yield Figure(f"protocol overhead at ply {len(moves)}", median(times) * 1000, "ms")


def long_game(adapter: Adapter[Any], random: Random) -> list[str]:
    """Random moves that keep the game going, as far as it can go."""
    game: Game = adapter.start()

    def replies(move: int) -> int:
        game.play(move)
        found = len(game.moves()) if game.result() is Result.NONE else 0
        game.undo()
        return found

    while len(game.history) < LONG_GAME:
        moves = game.moves()
        move = max(random.sample(moves, min(len(moves), 20)), key=replies)
        if not replies(move):
            break
        game.play(move)
    return [adapter.format_move(move) for move in game.history]


def memory(subject: Subject) -> Iterator[Figure]:
    with subject.engine() as engine:
        peak = probes.peak_memory_mb(engine, HASH_MB, subject.adapter.bench_positions[0])
    if peak is not None:
        yield Figure(f"peak memory with Hash {HASH_MB}", peak, "MB")


MEASURES = (bench, perft, start_up, stop, movetime, overhead, memory, playouts)
