"""Gomoku through the Gomocup protocol, beside Rapfi and Wine, each on one thread."""

from collections.abc import Iterator, Sequence
from statistics import mean

from plyworks.launch import connect
from plyworks.protocol.client import Answer, Go
from scripts.benchmarks import probes
from scripts.benchmarks.subject import Figure, Subject


def answers(subject: Subject, command: Sequence[str], seconds: float) -> Iterator[Answer]:
    with connect(subject.adapter, command, "gomocup") as engine:
        for position in subject.adapter.bench_positions:
            engine.new_game()
            yield engine.search(position, [], Go(movetime=seconds), timeout=probes.PATIENCE)


def search_speed(subject: Subject) -> Iterator[Figure]:
    """The mean over the bench positions. The peers print their own speed."""
    ours = (
        mean((each.info.nodes or 0) / each.seconds for each in answers(subject, subject.command, 0.5)) / 1e6
    )
    for name in ("rapfi", "wine"):
        moves = answers(subject, command, 0.5) if (command := subject.peer(name)) else iter(())
        speeds = [each.info.nps / 1e6 for each in moves if each.info.nps]
        yield Figure("search, same positions", ours, "M nodes/s", name.title(), mean(speeds or [0]))


def turn_time(subject: Subject) -> Iterator[Figure]:
    """Managers forgive late moves, so they are timed here."""
    yield Figure("start to OK", probes.start_up_ms(subject.command, "START 20", "OK"), "ms")
    for limit in (0, 30, 200):
        slowest = max(each.seconds for each in answers(subject, subject.command, limit / 1000))
        yield Figure(f"timeout_turn {limit}, slowest move", 1000 * slowest, "ms")


MEASURES = (search_speed, turn_time)
