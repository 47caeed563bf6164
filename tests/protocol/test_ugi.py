"""UGI's words, and bad input, on the toy game."""

import os
import sys

import pytest

from plyworks.protocol.lines import MAX_LINE
from tests.process import converse, field, run, starting

ERROR = "info string error: "


def answers(*lines):
    """What follows the greeting."""
    output = converse("toy", "ugi", *lines)
    return output[output.index("ugiok") + 1 :]


def test_no_banner():
    assert converse("toy") == []


def test_untidy_lines():
    text = b"\xef\xbb\xbfisready\r\n\r\n \t position \t startpos  moves  A1\tb2 \r\nquery fen"
    assert run("toy", text=text).stdout == ["readyok", "response 5/5/5/1w3/b4 b"]


def test_mate_scores_count_plies_and_a_mover_can_lose():
    won = answers("position fen 5/5/w4/3ww/bb1b1 b", "go depth 3")
    lost = answers("position fen bwb/wbw/wb1 b", "go depth 3")
    assert " score mate 1 " in won[-2] and " score mate -1 " in lost[-2]


def test_the_ponder_move_is_given_only_when_ponder_is_on():
    lines = starting("bestmove", answers("go depth 3", "setoption name Ponder value true", "go depth 3"))
    assert [line.split()[2:3] for line in lines] == [[], ["ponder"]]


def test_searchmoves():
    lines = answers("setoption name MultiPV value 9", "go searchmoves e5 C3 e5 E5 depth 1")
    assert sorted(field(line, "pv") for line in lines[:-1]) == ["c3", "e5"]


def test_debug_gives_the_reason():
    lines = answers("setoption name style value Random", "go depth 1", "debug on", "go depth 1")
    assert starting("info string", lines) == [
        "info string The move is chosen at random.",
        "info string no score",
    ]


def test_a_seed_repeats_the_choices():
    def choices(seed):
        setup = ["setoption name Style value random", f"setoption name Seed value {seed}"]
        return starting("bestmove", answers(*setup, *["go depth 1"] * 12))

    assert choices(1) == choices(1) != choices(2)


def test_only_a_change_of_rules_returns_to_the_start():
    lines = answers(
        *(
            "position startpos moves a1",
            "setoption name Rows value 5",
            "setoption name Hash value 2",
            "query fen",
        ),
        *("setoption name Rows value 3", "query fen", "position startpos moves a1", "query fen"),
    )
    assert lines == ["response 5/5/5/5/b4 w", "response 5/5/5 b", "response 5/5/b4 w"]


@pytest.mark.parametrize(
    ("line", "cause", "ending"),
    [
        ("fly", "unknown command 'fly'", []),
        ("debug maybe", "on or off", []),
        ("setoption Hash 5", "name NAME", []),
        ("setoption name Colour value red", "no option is named 'Colour'", []),
        ("setoption name Hash value 0", "Hash takes a whole number from 1", []),
        ("setoption name move   time", "Move Time takes a whole number", []),
        ("setoption name Style value wild", "best, random", []),
        ("position startpos a1", "startpos|fen", []),
        ("position fen moves a1", "startpos|fen", []),
        ("position startpos moves a1 b1 A1", "move 3: A1 is taken", []),
        ("go perft 0", "perft depth", []),
        ("bench deep", "'deep'", []),
        ("query weather", "'weather'", ["response none"]),
        ("\x1b[2J\0", "'?[2J?'", []),
        pytest.param("x" * 100_000, "unknown command 'xxx", [], id="long word"),
        pytest.param("query" + " x" * MAX_LINE, "1 MiB", ["response none"], id="long query"),
        pytest.param("go depth 1" + " " * MAX_LINE, "1 MiB", ["bestmove 0000"], id="long go"),
        pytest.param("position startpos moves" + " a1" * 12_001, "12000 plies", [], id="long game"),
    ],
)
def test_bad_input_gets_one_short_error_and_changes_nothing(line, cause, ending):
    error, *rest = answers("position startpos moves a1", line, "query fen")
    assert error.startswith(ERROR) and cause in error and len(error) < 200
    assert rest == [*ending, "response 5/5/5/5/b4 w"]


def test_the_line_limit_is_exact_and_a_position_past_it_gets_no_move():
    longest = "position startpos moves".ljust(MAX_LINE - 2) + "a1"
    assert answers(longest + "\r", "query p1turn") == ["response false"]
    assert answers(" " + longest, "go depth 1")[-1] == "bestmove 0000"


def test_huge_limits_are_no_limits():
    huge = "9" * 40
    assert field(answers(f"go depth 2 nodes {huge} movetime {huge} wtime {huge}")[-2], "depth") == "2"


@pytest.mark.skipif(sys.platform != "linux" or "LD_PRELOAD" in os.environ, reason="caps the address space")
def test_a_hash_that_cannot_be_had_keeps_the_old_table(launch):
    import resource

    engine = launch("toy")
    engine.sync()
    resource.prlimit(engine.child.pid, resource.RLIMIT_AS, (1 << 30, 1 << 30))
    cold = int(field(engine.go("depth 5")[-2], "nodes"))
    (error,) = engine.sync("setoption name Hash value 2048")
    assert error.startswith(ERROR) and "2048 MB" in error
    assert int(field(engine.go("depth 5")[-2], "nodes")) < cold
    engine.send("setoption name Clear Hash")
    assert int(field(engine.go("depth 5")[-2], "nodes")) == cold
