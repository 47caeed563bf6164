"""The ballots of tournament checkers, generated from their definitions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from plyworks.adapters.checkers.notation import format_fen, format_move, parse_move
from plyworks.engines.checkers.game import Checkers
from plyworks.engines.checkers.position import START

BACK_ROWS = frozenset((*range(1, 5), *range(29, 33)))
# What the American Checker Federation's deck leaves out as lost: third moves, by the two before them.
BARRED = {
    "9-13 21-17": "10-14",
    "9-13 22-18": "5-9 13-17",
    "9-13 23-18": "10-14 13-17",
    "9-13 23-19": "12-16 13-17",
    "9-13 24-19": "12-16 13-17",
    "9-13 24-20": "12-16 13-17",
    "9-14 21-17": "14x21",
    "9-14 22-17": "10-15 12-16 14-18",
    "9-14 22-18": "12-16",
    "9-14 23-19": "10-15 12-16",
    "9-14 24-19": "10-15 12-16 14-18",
    "9-14 24-20": "12-16 14-18",
    "10-14 21-17": "14x21",
    "10-14 22-17": "12-16",
    "10-14 22-18": "14-17",
    "10-14 23-19": "12-16 14-17",
    "10-14 24-19": "11-15 12-16 14-17",
    "10-14 24-20": "12-16 14-17",
    "10-15 21-17": "9-14 12-16 15-19",
    "10-15 22-17": "12-16",
    "10-15 23-18": "15-19",
    "10-15 23-19": "12-16",
    "10-15 24-20": "11-16",
    "11-15 21-17": "10-14 12-16 15-18",
    "11-15 22-17": "12-16",
    "11-15 23-19": "12-16 15-18",
    "11-16 21-17": "10-14",
    "11-16 22-18": "10-15",
    "11-16 24-19": "10-15",
    "12-16 21-17": "10-14",
    "12-16 22-17": "9-13",
    "12-16 22-18": "10-15 11-15",
    "12-16 23-18": "9-14 10-14",
    "12-16 23-19": "16x23",
    "12-16 24-19": "10-15 11-15",
    "12-16 24-20": "16-19",
}


def three_move() -> list[str]:
    """One way to each position after three moves that is not barred."""
    barred = {_after(f"{two} {third}") for two, thirds in BARRED.items() for third in thirds.split()}
    lines: dict[str, str] = {}
    for game in _walk(Checkers(), 3):
        lines.setdefault(format_fen(game.position()), " ".join(map(format_move, game.history)))
    return [line for fen, line in lines.items() if fen not in barred]


def eleven_man() -> list[str]:
    """Each side gives up a man from its two front rows, and then moves another from them."""
    starts = (
        replace(START, black=START.black - {black}, white=START.white - {white})
        for black, white in product(range(5, 13), range(21, 29))
    )
    positions = (game.position() for start in starts for game in _walk(Checkers(start), 2))
    return list(dict.fromkeys(format_fen(each) for each in positions if each.black | each.white >= BACK_ROWS))


def _walk(game: Checkers, plies: int) -> Iterator[Checkers]:
    """The game itself, at the end of each line of that length. The order is that of the moves' names."""
    if not plies:
        yield game
        return
    for move in sorted(game.moves(), key=format_move):
        game.play(move)
        yield from _walk(game, plies - 1)
        game.undo()


def _after(line: str) -> str:
    game = Checkers()
    for word in line.split():
        game.play(parse_move(game, word))
    return format_fen(game.position())


BOOKS = {"three-move": three_move, "eleven-man": eleven_man}
