import pytest

from plyworks.adapters.gess.notation import START
from plyworks.engines.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from plyworks.protocol.adapter import Point
from tests.games import load
from tests.process import converse, starting


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a3-b3", "under the mid rule a centre stays within b2-s19"),
        ("j10-j11", "a piece needs the mover's stones"),
        ("c18-c16", "a piece needs the mover's stones"),
        ("c3-d5", "along a rank, a file or a diagonal"),
        ("c3-c3", "along a rank, a file or a diagonal"),
        ("c6-d6", "no stone in that direction"),
        ("c6-c10", "moves up to 3"),
        ("c3-c7", "a stone stops the piece sooner"),
    ],
)
def test_an_illegal_move_names_its_cause(text, cause):
    adapter = load("gess")
    with pytest.raises(IllegalMoveError, match=cause):
        adapter.parse_move(adapter.start(), text)


@pytest.mark.parametrize("text", ["", "c3", "c3c6", "c3-c6-c7", "u3-t3", "c3-c21", "c0-c3"])
def test_unreadable_moves(text):
    adapter = load("gess")
    with pytest.raises(UnreadableMoveError):
        adapter.parse_move(adapter.start(), text)


def test_a_board_of_another_size_is_refused():
    with pytest.raises(PositionError, match="18 rows of 18 cells, not 20 of 20"):
        load("gess").parse_position("/".join(["20"] * 20) + " b")


def test_what_a_board_needs():
    adapter = load("gess")
    game = adapter.start()
    assert (adapter.rings(game, 0), adapter.rings(game, 1)) == ([Point(11, 2)], [Point(11, 17)])
    assert game.loses_last_ring(adapter.parse_move(game, "l3-l2"))
    move = adapter.parse_move(game, "C3-C6")
    assert not game.loses_last_ring(move)
    assert adapter.clicks(move) == (Point(2, 2), Point(2, 5))
    cells = adapter.cells(game)
    assert (len(cells), len(cells[0]), cells[1][2].owner, cells[18][2].owner) == (20, 20, 1, 0)


def test_the_rule_option_reaches_the_start_and_set_positions():
    lines = converse(
        "gess",
        *("setoption name Rule value go", "go perft 1"),
        *("setoption name Rule value chess", f"position fen {START}", "go perft 1"),
    )
    assert starting("Nodes", lines) == ["Nodes searched: 478", "Nodes searched: 279"]


def test_losing_the_last_ring_is_legal_and_ends_the_game():
    lines = converse("gess", "ugi", "position startpos moves l3-l2", "query result")
    assert lines[-1] == "response p2win"


@pytest.mark.parametrize("debug", ["on", "off"])
def test_naive_explains_itself_under_debug(debug):
    lines = converse("gess", "ugi", f"debug {debug}", "setoption name Style value naive", "go movetime 20")
    assert any("Step " in line for line in starting("info string", lines)) == (debug == "on")
