"""The time that the Gess style `naive` takes."""

from collections.abc import Iterator
from statistics import median

from plyworks.engines.core.result import Result
from plyworks.protocol.client import Go
from scripts.benchmarks.subject import Figure, Subject

GAMES = 5


def naive_move(subject: Subject) -> Iterator[Figure]:
    """From `go` to `bestmove`, over whole games against itself."""
    adapter, times = subject.adapter, []
    with subject.engine({"Style": "naive"}) as engine:
        for seed in range(1, GAMES + 1):
            engine.configure({"Seed": seed})
            game = adapter.start()
            while game.result() is Result.NONE:
                moves = [adapter.format_move(move) for move in game.history]
                answer = engine.search(None, moves, Go(movetime=1))
                game.play(adapter.parse_move(game, answer.move or ""))
                times.append(answer.seconds * 1000)
    yield Figure(f"naive, median of {len(times)} moves", median(times), "ms")
    yield Figure("naive, slowest move", max(times), "ms")


MEASURES = (naive_move,)
