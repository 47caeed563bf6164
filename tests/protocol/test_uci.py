"""UCI, through the chess engine. The first tests are faults that users of other engines have reported."""

from time import sleep

import chess
import pytest

from tests.process import converse, field, starting

MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
SHUFFLE = "g1f3 g8f6 f3g1 f6g8"
FIRST_MOVES = {move.uci() for move in chess.Board().legal_moves}


@pytest.fixture
def engine(launch):
    process = launch("chess")
    process.sync("uci")
    return process


def move(lines):
    return lines[-1].split()[1]


def test_movetime_answers_with_the_pipe_left_open(engine):
    assert move(engine.go("movetime 100")) in FIRST_MOVES


def test_isready_200_times_during_a_search(engine):
    engine.send("go infinite", *["isready"] * 200)
    lines = [line for _ in range(200) for line in engine.until("readyok")]
    assert [line for line in lines if not line.startswith("info depth")] == ["readyok"] * 200
    assert move(engine.sync("stop")) in FIRST_MOVES


@pytest.mark.parametrize(
    ("go", "ending"), [("infinite", "stop"), ("ponder wtime 100 btime 100", "ponderhit")]
)
def test_a_mate_in_one_is_held_back(engine, go, ending):
    engine.send(MATE_IN_ONE, f"go {go}")
    engine.until("info depth")
    sleep(0.15)
    assert not starting("bestmove", engine.sync())
    engine.send(ending)
    assert engine.until("bestmove")[-1] == "bestmove a1a8"


@pytest.mark.parametrize("clocks", ["wtime 0 btime 0", "wtime -500 btime -1 winc 10000 binc 10000"])
def test_an_empty_clock_gets_a_legal_move_at_once(engine, clocks):
    lines = engine.go(clocks)
    assert move(lines) in FIRST_MOVES and int(field(lines[-2], "nodes")) < 10_000


def test_the_movers_clock_counts_when_it_comes_second(engine):
    """tests/protocol/test_session.py checks the 200 ms itself. The other clock would give 20 s."""
    assert int(field(engine.go("btime 600000 wtime 200")[-2], "time")) < 3000


def test_a_fen_with_four_fields_then_moves(engine):
    assert engine.sync("position fen 4k3/8/8/8/8/8/4P3/4K3 w - - moves e2e4") == []
    assert engine.query("fen").startswith("4k3/8/8/8/4P3/8/8/4K3 b")


def test_an_illegal_move_is_an_error_and_the_engine_lives(engine):
    (error,) = engine.sync("position startpos moves d2d4 a1f8")
    assert error.startswith("info string error: ") and "a1f8" in error
    assert engine.go("depth 1")[-1] == "bestmove (none)"
    engine.send("position startpos")
    assert move(engine.go("depth 1")) in FIRST_MOVES


@pytest.mark.parametrize(
    ("go", "cause", "moves"),
    [
        ("wtime 1000 btime 1000 foo 1", "'foo'", FIRST_MOVES),
        ("foo", "'foo'", FIRST_MOVES),
        ("depth x", "'x'", FIRST_MOVES),
        ("nodes -1", "at least 0", FIRST_MOVES),
        ("nodes depth 1", "nodes", FIRST_MOVES),
        ("depth 1 searchmoves e2e5 a2a3 zz", "e2e5", ["a2a3"]),
        ("searchmoves e2e5 depth 1", "e2e5", FIRST_MOVES),
    ],
)
def test_a_faulty_go_gets_one_error_and_a_move(engine, go, cause, moves):
    engine.send("setoption name Move Time value 5")
    lines = engine.go(go)
    assert starting("info string error", lines) == lines[:1] and cause in lines[0]
    assert move(lines) in moves


def test_go_sent_the_instant_bestmove_is_read(engine):
    for _ in range(50):
        assert field(engine.go("depth 3")[-2], "depth") == "3"


def test_uci_and_quit_piped_together_after_xboard():
    lines = converse("chess", "xboard", "uci", "quit")
    assert lines[0].startswith("id name") and lines[-1] == "uciok"


def test_chess_does_not_speak_gtp():
    assert converse("chess", "protocol_version", "isready") == ["readyok"]


def test_the_options_that_hosts_set_are_accepted(engine):
    options = {"Move Overhead": 100, "Threads": 2, "Hash": 8, "MultiPV": 2, "SyzygyPath": "<empty>"}
    options |= {"UCI_ShowWDL": "true", "UCI_Chess960": "false", "Ponder": "true"}
    assert engine.sync(*(f"setoption name {name} value {value}" for name, value in options.items())) == []
    words = engine.go("depth 3")[-2].split()
    assert sum(map(int, words[words.index("wdl") + 1 :][:3])) == 1000


@pytest.mark.parametrize(
    ("fen", "score"), [("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "mate 0"), ("7k/5Q2/8/8/8/8/8/4K3 b - -", "cp 0")]
)
def test_no_move(engine, fen, score):
    engine.send(f"position fen {fen}")
    assert engine.go("depth 3") == [f"info depth 0 score {score}", "bestmove (none)"]


@pytest.mark.parametrize(
    "position",
    [
        f"startpos moves {SHUFFLE} {SHUFFLE}",
        "fen 4k3/8/8/8/8/8/8/R3K3 w - - 100 90",
        "fen 4k3/8/8/8/8/8/8/4KB2 w - -",
    ],
)
def test_a_draw_by_rule_ends_the_game_only_in_ugi(position):
    lines = (f"position {position}", "query result", "go depth 2")
    assert move(converse("chess", "uci", *lines)) != "(none)"
    assert converse("chess", "ugi", *lines)[-2:] == ["response draw", "bestmove 0000"]


@pytest.mark.parametrize(("protocol", "distances"), [("uci", ["2", "-1"]), ("ugi", ["3", "-2"])])
def test_mate_distances(protocol, distances):
    position = "position fen k7/8/2K5/8/8/8/8/7R w - -"
    lines = converse("chess", protocol, position, "go mate 2", f"{position} moves c6b6", "go depth 6")
    finals = [lines[index - 1] for index, line in enumerate(lines) if line.startswith("bestmove")]
    assert [field(line, "mate") for line in finals] == distances


def test_a_mate_search_ends_when_refuted(engine):
    lines = engine.go("mate 1")
    assert move(lines) in FIRST_MOVES and field(lines[-2], "score") == "cp"


def test_multipv_is_limited_by_the_legal_moves(engine):
    engine.send("setoption name MultiPV value 5", "position fen k7/p7/8/8/8/8/8/7K w - -")
    ranks = [(int(field(line, "depth")), int(field(line, "multipv"))) for line in engine.go("depth 3")[:-1]]
    assert ranks == [(depth, rank) for depth in (1, 2, 3) for rank in (1, 2, 3)]


def test_bestmove_names_the_move_to_ponder_on(engine):
    *_, info, best = engine.go("depth 4")
    assert best == "bestmove {} ponder {}".format(*info.partition(" pv ")[2].split())


def test_the_longest_game(engine):
    moves = " ".join([SHUFFLE] * 3000)
    assert engine.sync(f"position startpos moves {moves}") == []
    assert move(engine.go("depth 6")) in FIRST_MOVES
    assert "12000 plies" in engine.sync(f"position startpos moves {moves} e2e4")[0]
