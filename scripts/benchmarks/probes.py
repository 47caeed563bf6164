"""Single measurements of any engine, ours or a peer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from plyworks.protocol.client import EngineClient, Go
from plyworks.protocol.process import Process

PATIENCE = 120.0  # seconds
REPEATS = 9


def await_line(process: Process, pattern: str) -> re.Match[str]:
    deadline = perf_counter() + PATIENCE
    while not (found := re.match(pattern, process.receive(deadline))):
        pass
    return found


def start_up_ms(command: Sequence[str], greeting: str, answer: str) -> float:
    """The median time from starting the process to the answer."""
    times = []
    for _ in range(REPEATS):
        started = perf_counter()
        process = Process(command, None)
        try:
            process.send(greeting)
            await_line(process, answer)
            times.append(process.arrival - started)
        finally:
            process.end(1)
    return median(times) * 1000


def timed_perft(engine: EngineClient, depth: int) -> tuple[int, float]:
    """The leaves under the start position, and the seconds taken to count them."""
    engine.send("position startpos")
    engine.configure({})
    started = perf_counter()
    engine.send(f"go perft {depth}")
    leaves = int(await_line(engine.process, r"Nodes searched: (\d+)")[1])
    return leaves, engine.process.arrival - started


def stop_ms(engine: EngineClient, positions: Sequence[str]) -> float:
    """The longest time from `stop` to `bestmove`, over searches of different ages."""
    times = []
    for index in range(REPEATS):
        engine.new_game()
        engine.go(positions[index % len(positions)], [], Go())
        sleep(0.03 + 0.02 * index)
        stopped = perf_counter()
        engine.stop()
        engine.wait(timeout=PATIENCE)
        times.append(engine.process.arrival - stopped)
    return max(*times, 0) * 1000


def peak_memory_mb(engine: EngineClient, hash_mb: int, position: str) -> float | None:
    """The most that the process held in a search that reaches all over its table; None without /proc."""
    engine.configure({"Hash": hash_mb})
    engine.search(position, [], Go(movetime=1.5), timeout=PATIENCE)
    return peak_mb(engine.process.child.pid) or None


def peak_mb(pid: int) -> float:
    """The most memory that a process has held; 0 without /proc."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0
