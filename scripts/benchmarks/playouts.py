"""Random games from Python, beside each library that is installed and has the game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from operator import attrgetter, methodcaller
from random import Random
from time import process_time
from typing import Any

from plyworks import Board
from scripts.benchmarks.subject import Figure, Subject

OURS = methodcaller("is_game_over"), attrgetter("legal_moves"), "push"
THEIRS: dict[str, Any] = {  # is it over; the moves; the method that plays one
    "chess": (OURS[0], lambda board: list(board.legal_moves), "push"),
    "draughts": (methodcaller("is_over"), methodcaller("legal_moves"), "push"),
    "pyspiel": (methodcaller("is_terminal"), methodcaller("legal_actions"), "apply_action"),
}
STARTS: dict[tuple[str, str], Callable[[Any], Any]] = {
    ("chess", "chess"): lambda chess: chess.Board,
    ("checkers", "draughts"): lambda draughts: lambda: draughts.Board("english"),
    ("chess", "pyspiel"): lambda spiel: spiel.load_game("chess").new_initial_state,
    ("checkers", "pyspiel"): lambda spiel: spiel.load_game("checkers").new_initial_state,
    ("gomoku", "pyspiel"): lambda spiel: spiel.load_game("gomoku").new_initial_state,
    ("pentago", "pyspiel"): lambda spiel: spiel.load_game("pentago").new_initial_state,  # which turns one
}


def rate(
    start: Callable[[], Any], is_over: Callable[[Any], bool], moves: Callable[[Any], Any], play: str
) -> float:
    """Thousands of plies in a second of processor time."""
    start()
    choice, plies, started = Random(1).choice, 0, process_time()
    while process_time() - started < 2:
        push = getattr(board := start(), play)
        while not is_over(board):
            push(choice(moves(board)))
            plies += 1
    return plies / (process_time() - started) / 1000


def playouts(subject: Subject) -> Iterator[Figure]:
    ours = rate(lambda: Board(subject.game), *OURS)
    yield Figure("playouts", ours, "k plies/s")
    for module in (module for game, module in STARTS if game == subject.game):
        with suppress(ImportError):
            start = STARTS[subject.game, module](import_module(module))
            yield Figure("playouts", ours, "k plies/s", module, rate(start, *THEIRS[module]))
