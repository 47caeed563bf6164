import pytest

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.engines.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    PositionError,
    UnreadableMoveError,
)
from plyworks.protocol.adapter import Cell, Point

adapter = ADAPTER()
FORK = "B:W6,7,14,15:B2"  # two routes from 2 to 18


@pytest.mark.parametrize(
    "text",
    ["W:WK3,K4,21:B9,10,11", "W:B9-11:W21,K3-4.", " w : b11, 10 ,9 : wk4,k3,21 . ", "W:WK03-04,21:B9-11"],
)
def test_spellings_of_a_position(text):
    assert adapter.format_position(adapter.parse_position(text)) == "W:WK3,K4,21:B9,10,11"


def test_a_side_may_have_no_pieces():
    assert adapter.format_position(adapter.parse_position("W:W:B10")) == "W:W:B10"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "side to move"),
        ("X:W21:B1", "side to move"),
        ("B:W21", "both sides"),
        ("B:W21:W22", "both sides"),
        ("B:W21:B1:B2", "both sides"),
        ("B:W21,x:B1", "'X' is not a square"),
        ("B:W32-21:B1", "rising range"),
        ("B:W33:B1", "33 is off the board"),
        ("B:W21:B0", "0 is off the board"),
        ("B:W21:B21", "21 holds two pieces"),
        ("B:W21,K21:B1", "21 holds two pieces"),
        ("B:W21:B30", "30 holds a black man"),
        ("B:W2:B9", "2 holds a white man"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(PositionError, match=cause):
        adapter.parse_position(text)


@pytest.mark.parametrize(
    ("fen", "text", "whole"),
    [
        ("B:W21-32:B1-12", "11x15", "11-15"),
        ("B:W21-32:B1-12", "09-13", "9-13"),
        ("B:W6,15,24:B1", "1X28", "1x10x19x28"),
        ("B:W6,15,24:B1", "1-19-28", "1x10x19x28"),
        (FORK, "2x9x18", "2x9x18"),
    ],
)
def test_spellings_of_a_move(fen, text, whole):
    assert adapter.format_move(adapter.parse_move(adapter.parse_position(fen), text)) == whole


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("2x18", AmbiguousMoveError, "2x9x18 or 2x11x18|2x11x18 or 2x9x18"),
        ("2x9", IllegalMoveError, "must be completed"),
        ("2x10x18", IllegalMoveError, "illegal"),
        ("2-33", UnreadableMoveError, "off the board"),
        ("b2-a3", UnreadableMoveError, "not a move"),
        ("2", UnreadableMoveError, "not a move"),
    ],
)
def test_bad_moves(text, error, cause):
    with pytest.raises(error, match=cause):
        adapter.parse_move(adapter.parse_position(FORK), text)


def test_black_is_at_the_top_and_a_capture_is_a_click_a_jump():
    game = adapter.parse_position("B:W6,15,K29:B1")
    cells = adapter.cells(game)
    assert (cells[0][:2], cells[7][0]) == ([Cell(present=False), Cell(0)], Cell(1, "K"))
    assert adapter.clicks(game.moves()[0]) == (Point(1, 7), Point(3, 5), Point(5, 3))
    assert adapter.draw(game).splitlines()[-1].split() == ["W", ".", ".", ".", "29", "30", "31", "32"]
