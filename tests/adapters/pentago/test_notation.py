"""Pentago Swap's notation, drawing and clicks."""

import pytest

from plyworks.protocol.adapter import Point
from tests.games import load
from tests.process import converse


def test_a_move_is_read_in_either_order_and_drawn():
    lines = converse("pentago", "position startpos moves B5-BR-TL a6-tl-tr", "d", "query fen")
    assert lines[0] == " 6 . . . | b . ." and lines[5] == " 2 . . . | . w ."
    assert lines[-1] == "response 3b2/6/6/6/4w1/6 w"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("startpos moves b5", "is not a cell and two of"),
        ("startpos moves b5-tl-tl", "two different quadrants"),
        ("startpos moves g1-tl-tr", "g1 is off the board"),
        ("startpos moves b5-bl-br b5-bl-br", "b5 is occupied"),
        ("fen 5/5/5/5/5 w", "6 rows of 6 cells, not 5 of 5"),
    ],
)
def test_errors_name_the_cause(position, cause):
    [line] = converse("pentago", f"position {position}")
    assert cause in line


def test_any_cell_stands_for_its_quadrant_in_either_order():
    adapter = load("pentago")
    game, stone, top_left, bottom_right = adapter.start(), Point(1, 4), Point(0, 3), Point(5, 0)
    assert len(adapter.next_clicks(game, [stone])) == 36
    for first, second in ((top_left, bottom_right), (bottom_right, stone)):
        clicks = adapter.next_clicks(game, [stone, first])
        assert len(clicks) == 27 and first not in clicks
        assert adapter.format_move(clicks[second]) == "b5-tl-br"
