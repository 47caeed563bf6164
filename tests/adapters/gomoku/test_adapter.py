import pytest

from plyworks.engines.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from tests.games import load
from tests.process import converse


def test_a_position_sets_the_size_and_may_be_a_rectangle():
    adapter = load("gomoku")
    game = adapter.parse_position("B9/10/10/10/8w1 W")
    game.play(adapter.parse_move(game, "I5"))
    assert adapter.format_position(game) == "b7w1/10/10/10/8w1 b"
    with pytest.raises(PositionError, match="5 to 22"):
        adapter.parse_position("4/4/4/4 b")


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("d4", IllegalMoveError, "forbidden"),
        ("c4", IllegalMoveError, "taken"),
        ("i1", UnreadableMoveError, "off the board"),
        ("4d", UnreadableMoveError, "not a square"),
    ],
)
def test_a_refused_move_names_its_cause(text, error, cause):
    adapter = load("gomoku", Rule="renju")
    with pytest.raises(error, match=cause):
        adapter.parse_move(adapter.parse_position("8/8/8/3b4/2b1b3/3b4/8/8 b"), text)


def test_gtp_skips_the_letter_i():
    said = converse("gomoku", "boardsize 9", "play b J1", "gogui-rules_board")
    assert [line for line in said if line][-1].replace(" ", "") == "........X"
