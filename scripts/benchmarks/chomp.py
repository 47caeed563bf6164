"""Chomp's solver beside another, which is run as `COMMAND ROWS COLUMNS`."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from math import comb
from time import perf_counter

from plyworks.protocol.client import EngineClient, Go
from scripts.benchmarks import probes
from scripts.benchmarks.subject import Figure, Subject


def run_peer(command: Sequence[str], side: int) -> tuple[float, float]:
    """Its seconds and its peak memory."""
    started, peak = perf_counter(), 0.0
    with subprocess.Popen([*command, str(side), str(side)], stdout=subprocess.DEVNULL) as peer:
        while peer.poll() is None:
            peak = max(peak, probes.peak_mb(peer.pid))
            with suppress(subprocess.TimeoutExpired):
                peer.wait(0.02)
    return perf_counter() - started, peak


def whole_boards(subject: Subject) -> Iterator[Figure]:
    """A node for each shape makes the engine solve a square, and leaves it none for distances."""
    command = subject.peer("bitset")
    for side in (14, 16):
        with subject.engine({"Rows": side, "Columns": side}) as engine:
            idle, started = probes.peak_mb(engine.process.child.pid), perf_counter()
            engine.send(f"go nodes {comb(2 * side, side)}")
            probes.await_line(engine.process, "bestmove b2")
            seconds, memory = (
                engine.process.arrival - started,
                probes.peak_mb(engine.process.child.pid) - idle,
            )
        their_seconds, their_peak = run_peer(command, side) if command else (None, None)
        yield Figure(f"all of {side}x{side}", seconds, "s", "bit-set solver", their_seconds)
        yield Figure(f"memory for {side}x{side}", memory, "MB", "bit-set solver, in all", their_peak)


def answer_seconds(engine: EngineClient, shape: Sequence[int]) -> float:
    engine.new_game()
    return engine.search(f"{','.join(map(str, shape))} 1", [], Go(movetime=1)).seconds


def small_positions(subject: Subject) -> Iterator[Figure]:
    """With nothing remembered. Each position has two tries, to leave out the scheduler's pauses."""
    times = []
    with subject.engine() as engine:
        for shape in filter(any, combinations_with_replacement(range(7, -1, -1), 6)):
            times.append(min(answer_seconds(engine, shape) for _ in range(2)))
    yield Figure("any position within 6x7, worst", max(times) * 1000, "ms")


MEASURES = (whole_boards, small_positions)
