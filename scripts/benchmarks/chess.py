"""Chess beside Ethereal and Stockfish, each on one thread."""

from collections.abc import Iterator

from plyworks.protocol.client import Go
from scripts.benchmarks import probes
from scripts.benchmarks.common import HASH_MB
from scripts.benchmarks.subject import Figure, Subject

STYLES = ("best", "pesto")


def search_speed(subject: Subject) -> Iterator[Figure]:
    """The engines take turns on the same positions, so that a change of load falls on both."""
    with subject.engine() as ours, subject.peer_engine("ethereal", "ethereal-chess") as peer:
        engines = [(ours, {"Style": style}) for style in STYLES] + ([(peer, {})] if peer else [])
        nodes, milliseconds = [0, 0, 0], [0, 0, 0]
        for position in subject.adapter.bench_positions[:12]:
            for index, (engine, options) in enumerate(engines):
                engine.configure({"Hash": 16, **options})
                engine.new_game()
                info = engine.search(position, [], Go(movetime=0.4)).info
                nodes[index] += info.nodes or 0
                milliseconds[index] += info.time or 0
    speeds = [count / time / 1000 if time else None for count, time in zip(nodes, milliseconds, strict=True)]
    for style, speed in zip(STYLES, speeds, strict=False):
        yield Figure(f"search, style {style}", speed or 0, "M nodes/s", "Ethereal", speeds[-1])


def perft_six(subject: Subject) -> Iterator[Figure]:
    """The best of three."""
    with subject.engine() as ours, subject.peer_engine("stockfish") as peer:
        runs = [[probes.timed_perft(engine, 6) for engine in (ours, peer) if engine] for _ in range(3)]
    speeds = [max(leaves / seconds / 1e6 for leaves, seconds in own) for own in zip(*runs, strict=True)]
    yield Figure("go perft 6", speeds[0], "M leaves/s", "Stockfish", speeds[1] if peer else None)


def manners(subject: Subject) -> Iterator[Figure]:
    """Start-up, `stop` and memory."""
    if not (command := subject.peer("stockfish")):
        return
    ours, theirs = (probes.start_up_ms(each, "uci", "uciok") for each in (subject.command, command))
    yield Figure("start to uciok", ours, "ms", "Stockfish", theirs)
    positions = subject.adapter.bench_positions
    with subject.engine() as engine, subject.peer_engine("stockfish") as peer:
        assert peer
        ours, theirs = (probes.stop_ms(each, positions) for each in (engine, peer))
        yield Figure("stop, worst", ours, "ms", "Stockfish", theirs)
        our_peak, their_peak = (probes.peak_memory_mb(each, HASH_MB, positions[0]) for each in (engine, peer))
    if our_peak and their_peak:
        yield Figure(
            f"memory beyond Hash {HASH_MB}, set after nine games",
            our_peak - HASH_MB,
            "MB",
            "Stockfish",
            their_peak - HASH_MB,
        )


MEASURES = (search_speed, perft_six, manners)
