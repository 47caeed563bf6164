"""Pentago Swap's playouts and its solver."""

from collections.abc import Iterator
from random import Random
from statistics import median

from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.solver import Solver
from plyworks.protocol.client import Go
from scripts.benchmarks.subject import Figure, Subject

QUIET_PLIES = 9


def quiet_positions(count: int, empty_cells: int) -> Iterator[Pentago]:
    """From random play. Neither side has a win by threats alone within QUIET_PLIES."""
    random, solver = Random(empty_cells), Solver()
    while count:
        game = Pentago()
        while game.empty_cells() > empty_cells and game.moves():
            game.play(random.choice(game.moves()))
        if game.moves() and not any(game.wins(solver, side, QUIET_PLIES, 0) for side in range(2)):
            count -= 1
            yield game


def playouts(subject: Subject) -> Iterator[Figure]:
    with subject.engine({"Style": "mcts"}) as engine:
        answer = engine.search(None, [], Go(movetime=2))
    yield Figure("mcts from the start", (answer.info.nodes or 0) / answer.seconds / 1e6, "M playouts/s")


def endgames(subject: Subject) -> Iterator[Figure]:
    """`best` answers before its time is up only when it has proved the result."""
    times = []
    with subject.engine() as engine:
        for game in quiet_positions(100, 20):
            engine.new_game()
            times.append(engine.search(subject.adapter.format_position(game), [], Go(movetime=2.1)).seconds)
    yield Figure("20 empty cells, proved within 2 s", sum(time < 2 for time in times), "%")
    yield Figure("20 empty cells, median", median(times) * 1000, "ms")
    yield Figure("20 empty cells, worst", max(times) * 1000, "ms")


MEASURES = (playouts, endgames)
