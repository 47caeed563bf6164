"""Chomp through its process."""

import pytest

from tests.process import converse, field, starting


def test_board_options_drawing_and_result():
    lines = converse(
        "chomp",
        "setoption name Rows value 2",
        "setoption name Columns value 3",
        "position startpos moves C2",
        "d",
        "query fen",
        "position startpos moves c2 a1",
        "query result",
    )
    assert lines[:3] == [" 2 # # .", " 1 X # #", "   a b c"]
    assert lines[-2:] == ["response 3,2 2", "response p1win"]


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("fen 3,4 1", "row 2 is longer than row 1"),
        ("fen 27 1", "up to 26 squares"),
        (f"fen {','.join('1' * 27)} 1", "1 to 26 rows"),
        ("fen 3,2", "the player to move"),
        ("startpos moves e5 f6", "f6 has been eaten"),
        ("startpos moves h1", "h1 is off the board"),
    ],
)
def test_errors_name_the_cause(position, cause):
    [line] = converse("chomp", f"position {position}")
    assert cause in line


def test_solver_memory_bounds_what_is_proved():
    search = ("position fen " + ",".join(["16"] * 15) + " 1", "go depth 1")
    lines = converse("chomp", "setoption name Solver Memory value 1", *search)
    assert field(starting("info depth", lines)[-1], "score") == "cp"
    assert field(starting("info depth", converse("chomp", *search))[-1], "score") == "mate"


def test_a_long_solve_can_be_stopped(launch):
    engine = launch("chomp", "--option", "Rows=16", "--option", "Columns=18")
    engine.sync("go infinite")
    engine.send("stop")
    assert engine.until("bestmove")[-1] != "bestmove a1"
