"""Gomoku through the Gomocup protocol, beside Rapfi and Wine, each on one thread."""

import re
from collections.abc import Iterator, Sequence
from time import perf_counter, sleep

from plyworks.adapters.grid import parse_grid
from plyworks.protocol.process import Process
from scripts.benchmarks import probes
from scripts.benchmarks.subject import Figure, Subject

SEARCH_MS = 500
PATIENCE = 10  # seconds
# Thousands of nodes a second, as the peers print them.
PEER_SPEED = re.compile(r"(?:NPS=|Speed )(\d+)k", re.IGNORECASE)
NODES = re.compile(r"nodes (\d+) line")


def board_lines(position: str) -> list[str]:
    """The stones alternate from Black, since some engines ignore the owners."""
    rows, side = parse_grid(position)
    black, white = (
        [f"{x},{y},{1 if colour == side else 2}" for y, row in enumerate(rows) for x in _finds(colour, row)]
        for colour in "bw"
    )
    stones = black + white
    stones[::2], stones[1::2] = black, white
    return ["BOARD", *stones, "DONE"]


def _finds(letter: str, row: str) -> list[int]:
    return [x for x, cell in enumerate(row) if cell == letter]


def timed_moves(
    command: Sequence[str], positions: Sequence[str], turn_ms: int
) -> Iterator[tuple[str, float]]:
    """For each position, what the engine said before its move, and the seconds that it took."""
    process = Process(command, None)
    try:
        for position in positions:
            process.send("START 15", f"INFO timeout_turn {turn_ms}", "INFO timeout_match 0")
            probes.await_line(process, "OK")
            started, said = perf_counter(), ""
            process.send(*board_lines(position))
            while not re.fullmatch(r"\d+,\d+", line := process.receive(started + PATIENCE)):
                said += line + "\n"
            yield said, process.arrival - started
            sleep(0.1)  # Rapfi drops a command that comes just after its move
        process.send("END")
    finally:
        process.end(1)


def search_speed(subject: Subject) -> Iterator[Figure]:
    """The mean over the bench positions."""
    positions = subject.adapter.bench_positions
    moves = timed_moves(subject.command, positions, SEARCH_MS)
    ours = sum(int(NODES.findall(said)[-1]) / seconds for said, seconds in moves) / len(positions) / 1e6
    for name in ("rapfi", "wine"):
        moves = timed_moves(command, positions, SEARCH_MS) if (command := subject.peer(name)) else iter(())
        speeds = [int(found[-1]) / 1000 for said, _ in moves if (found := PEER_SPEED.findall(said))]
        theirs = sum(speeds) / len(speeds) if speeds else None
        yield Figure("search, same positions", ours, "M nodes/s", name.title(), theirs)


def turn_time(subject: Subject) -> Iterator[Figure]:
    """Managers forgive late moves, so they are timed here."""
    yield Figure("start to OK", probes.start_up_ms(subject.command, "START 20", "OK"), "ms")
    for limit in (0, 30, 200):
        moves = timed_moves(subject.command, subject.adapter.bench_positions, limit)
        yield Figure(f"timeout_turn {limit}, slowest move", 1000 * max(seconds for _, seconds in moves), "ms")


MEASURES = (search_speed, turn_time)
