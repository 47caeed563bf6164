import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from tests.games import SCALE, load
from tests.reference import reference_lines


def search(fen, moves="", style="best", **limits):
    adapter, reports = load("chess"), []
    game = adapter.parse_position(fen)
    for move in moves.split():
        game.play(adapter.parse_move(game, move))
    move = adapter.styles()[style]().choose(game, Limits(**limits), Clock(), reports.append)
    return adapter.format_move(move), reports[-1]


def test_reference_mates_in_three():
    for line in reference_lines("chess/mate_in_3.epd")[:: max(40 // SCALE, 1)]:
        assert search(line, mate=5)[1].mate in (1, 3, 5), line


@pytest.mark.parametrize("style", ["best", "pesto"])
def test_a_mate_that_needs_zugzwang(style):
    move, report = search("kbK5/pp6/1P6/8/8/8/8/R7 w - -", style=style, mate=3)
    assert (move, report.mate) == ("a1a6", 3)


def test_mate_on_the_hundredth_ply_beats_the_fifty_move_rule():
    assert search("7k/8/6K1/8/8/8/8/R7 w - - 99 80", depth=5)[1].mate == 1
    assert search("7k/8/8/6K1/8/8/8/R7 w - - 99 80", depth=5)[1].score == 0


@pytest.mark.parametrize(
    ("fen", "true_mate"),
    [
        ("2br1bn1/p3pkr1/5p2/N2P4/P1p1npPp/5P1P/1PqP1RQ1/2B2K1B w - -", None),
        ("rnb1kb1r/4n2p/3pqp2/p1p5/Pp1R1KPp/5P1B/1P1BP3/1N1Q2NR w - -", -4),  # some moves lose sooner
    ],
)
def test_a_search_that_ends_after_a_mated_move_claims_no_false_loss(fen, true_mate):
    adapter, reports = load("chess"), []
    game, player = adapter.parse_position(fen), adapter.styles()["best"]()
    player.configure(Settings(hash_mb=1))
    for nodes in range(10, 300, 3):
        player.new_game()
        player.choose(game, Limits(nodes=nodes), Clock(), reports.append)
    assert {report.mate for report in reports} <= {None, true_mate}


def test_a_lost_side_takes_the_repetition():
    move, report = search("k7/8/8/8/8/q7/q7/6NK w - -", "g1h3 a8b8 h3g1 b8a8 " * 2 + "g1h3 a8b8", depth=6)
    assert (move, report.score) == ("h3g1", 0)


@pytest.mark.parametrize("pieces", ["Q7", "R7", "1BN5", "2BN4", "1BB5"])
def test_basic_endings_are_won(pieces):
    adapter = load("chess")
    game, player = adapter.parse_position(f"8/8/4k3/8/8/8/7K/{pieces} w - -"), adapter.styles()["best"]()
    while game.result() is Result.NONE:
        game.play(player.choose(game, Limits(nodes=60_000), Clock(), lambda _: None))
    assert game.result() is Result.P1_WIN


def test_the_position_with_the_most_moves():
    fen = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -"
    assert len(load("chess").parse_position(fen).moves()) == 218
    assert search(fen, depth=4)[1].mate == 1


def test_the_deepest_search_ends():
    report = search("k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 80 99", depth=1000)[1]
    assert (report.depth, report.score) == (200, 0)
