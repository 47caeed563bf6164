"""Pentago Swap's rules, against the course's board class."""

import pytest

from plyworks.engines.core.result import Result
from tests.games import load
from tests.reference import reference_rows

ADAPTER = load("pentago")


def test_reference_games():
    for row in reference_rows("pentago/games.tsv"):
        game = ADAPTER.start()
        for text in row["moves"].split():
            assert game.result() is Result.NONE
            game.play(ADAPTER.parse_move(game, text))
        assert (game.result(), ADAPTER.format_position(game).split()[0]) == (
            row["result"],
            row["final_board"],
        )


@pytest.mark.parametrize(
    ("position", "move", "result"),
    [
        ("wwww2/6/6/6/6/6 w", "e6-bl-br", Result.P1_WIN),
        ("wwww2/6/6/6/6/6 w", "e6-tl-tr", Result.NONE),
        ("bbb3/6/6/3bb1/6/6 w", "a1-tr-br", Result.P2_WIN),
        ("bbb3/www3/6/3bb1/3w2/6 w", "e2-tr-br", Result.DRAW),
    ],
)
def test_the_board_is_judged_after_the_swap(position, move, result):
    game = ADAPTER.parse_position(position)
    game.play(ADAPTER.parse_move(game, move))
    assert game.result() is result
