"""Syzygy tables in play and analysis, through a real process."""

import shutil
from random import Random

import chess
import chess.syzygy
import pytest

from tests.adapters.chess.test_files import best_move, option, shown_chances
from tests.engines.chess.test_syzygy import random_board
from tests.games import SCALE
from tests.process import converse, field, starting
from tests.reference import reference

ROOK_ENDING = "8/8/8/4k3/8/8/8/KR6 w - - 0 1"
WINNING_CAPTURE = "8/8/3k4/7r/8/8/1r6/KQ6 w - - 0 1"  # Qxb2 leaves a queen against a rook


def probe(fen, folder, *options, go="depth 2"):
    return converse("chess", option("SyzygyPath", folder), *options, f"position fen {fen}", f"go {go}")


def copy_tables(folder, *patterns):
    for pattern in patterns:
        for path in reference("chess/syzygy").glob(pattern):
            shutil.copyfile(path, folder / path.name)
    return folder


def test_tablebases_win_a_hard_ending_at_depth_one(launch):
    folder = reference("chess/syzygy")
    engine, board = launch("chess"), chess.Board("8/8/8/4k3/3r4/8/8/KQ6 w - - 0 1")
    engine.sync(option("SyzygyPath", folder))
    while not board.is_game_over(claim_draw=True):
        engine.send(f"position fen {board.fen()}")
        board.push_uci(best_move(engine.go("depth 1")))
    assert board.is_checkmate() and board.turn == chess.BLACK


@pytest.mark.parametrize(("clock", "score"), [(0, "20000"), (90, "0")])
def test_tablebases_respect_the_fifty_move_rule(clock, score):
    info = probe(f"8/8/8/4k3/8/8/8/KBN5 w - - {clock} 99", reference("chess/syzygy"))[-2]
    assert field(info, "cp") == score
    assert int(field(info, "tbhits")) > 0


@pytest.mark.parametrize("turn", "wb")
def test_no_result_is_claimed_where_rounding_may_hide_it(turn):
    folder, fen = reference("chess/syzygy"), f"8/8/8/4k3/8/8/8/KBN5 {turn} - -"
    with chess.syzygy.open_tablebase(folder) as tables:
        edge = 100 - abs(tables.probe_dtz(chess.Board(fen)))
    sure, doubtful, drawn = (int(field(probe(f"{fen} {edge + n} 99", folder)[-2], "cp")) for n in (-2, 0, 2))
    assert (abs(sure), drawn) == (20000, 0) and 0 < abs(doubtful) < 20000


@pytest.mark.parametrize(
    ("fen", "mate"),
    [
        ("k7/8/2K5/8/8/8/6P1/7R w - -", "2"),  # the tables prefer a pawn move
        ("1k6/8/1K6/8/8/8/8/7R b - -", None),
    ],
)
def test_tables_do_not_change_the_distance_of_a_mate(fen, mate):
    lines = (f"position fen {fen}", "go depth 16")
    ruled = converse("chess", option("SyzygyPath", reference("chess/syzygy")), *lines)[-2]
    assert int(field(ruled, "tbhits")) > 0
    assert field(ruled, "mate") == (mate or field(converse("chess", *lines)[-2], "mate"))


@pytest.mark.parametrize(("present", "missing"), [("rtbw", "rtbz"), ("rtbz", "rtbw")])
def test_half_a_set_of_tables_is_refused_by_name(tmp_path, present, missing):
    for name in ("KQvK", "KRvK"):
        (tmp_path / f"{name}.{present}").touch()
    (error,) = converse("chess", option("SyzygyPath", tmp_path))
    assert error.endswith(f"it needs .{missing} files too: KQvK.{missing} and 1 more")


def test_a_damaged_table_gets_an_error_and_play_goes_on(tmp_path):
    shutil.copyfile(reference("chess/syzygy/KRvK.rtbw"), tmp_path / "KRvK.rtbw")
    (tmp_path / "KRvK.rtbz").write_bytes(bytes(80))
    lines = probe("8/8/8/4k3/8/8/8/KR6 w - - 0 1", tmp_path)
    assert lines[0].startswith("info string error") and "damaged" in lines[0]
    assert best_move(lines)[:2] in ("a1", "b1")


@pytest.mark.parametrize("threads", [1, 4])
def test_the_search_avoids_a_capture_into_a_drawn_ending(threads):
    fen = "5k2/8/8/8/7p/6P1/8/K4B2 w"
    lines = probe(fen, reference("chess/syzygy"), option("Threads", threads), go="depth 14")
    assert best_move(lines) == "g3g4" and int(field(lines[-2], "tbhits")) > 0
    assert field(probe(fen, reference("chess/syzygy"), go="depth 6 searchmoves g3h4")[-2], "cp") == "0"


@pytest.mark.parametrize("style", ["best", "pesto"])
def test_a_capture_into_a_won_ending_is_no_mate(style):
    lines = probe(WINNING_CAPTURE, reference("chess/syzygy"), option("Style", style), go="depth 6")
    assert field(lines[-2], "cp") == "19999"


def test_the_search_proves_a_mate_beyond_a_capture_into_the_tables():
    lines = probe("k7/8/1K6/8/8/7p/8/r6R w - -", reference("chess/syzygy"), go="nodes 2000000")
    assert best_move(lines) == "h1a1" and int(field(lines[-2], "mate")) > 1


def test_every_line_of_multipv_has_the_tables_result_in_their_order(launch):
    folder, random = reference("chess/syzygy"), Random(1)
    boards = [chess.Board("7k/8/8/7P/8/3B4/5K2/8 w")]
    boards += [
        random_board(random, name) for name in ("KPvK", "KRvKP", "KPvKP", "KQvKR", "KRvKN") * 4 * SCALE
    ]
    engine = launch("chess")
    engine.sync(option("SyzygyPath", folder), option("MultiPV", 64))
    with chess.syzygy.open_tablebase(folder) as tables:
        for board in filter(lambda board: not board.is_game_over(), boards):
            engine.send(f"position fen {board.fen()}")
            lines = starting("info depth 3", engine.go("depth 3"))
            results = []
            for line in lines:
                board.push_uci(field(line, "pv"))
                results.append(-tables.probe_wdl(board) // 2)
                board.pop()
                if field(line, "score") == "mate":
                    assert int(field(line, "mate")) * results[-1] > 0
                else:
                    assert int(field(line, "cp")) == 20000 * results[-1]
            assert len(lines) == board.legal_moves.count() and results == sorted(results, reverse=True)


def test_a_move_that_allows_a_third_repetition_is_a_draw():
    fen = "8/8/8/4k3/8/8/8/KR6 w - - 0 1 moves b1b2 e5e6 b2b1 e6e5 b1b2 e5e6"
    assert field(probe(fen, reference("chess/syzygy"), go="depth 1 searchmoves b2b1")[-2], "cp") == "0"
    assert field(probe(fen, reference("chess/syzygy"), go="depth 1")[-2], "cp") == "20000"


@pytest.mark.parametrize(
    ("fen", "options", "go", "is_probed"),
    [
        (ROOK_ENDING, [("SyzygyProbeLimit", 3)], "depth 4", True),
        (ROOK_ENDING, [("SyzygyProbeLimit", 0)], "depth 4", False),
        (WINNING_CAPTURE, [("SyzygyProbeLimit", 3)], "depth 2", False),
        (ROOK_ENDING, [], "mate 1", False),
        ("4k3/8/8/8/8/8/8/4K2R w K -", [], "depth 1", False),
        (ROOK_ENDING, [("Skill Level", 10)], "wtime 9000 btime 9000", False),
        (ROOK_ENDING, [("UCI_LimitStrength", "true")], "wtime 9000 btime 9000", False),
    ],
)
def test_when_tables_are_probed(fen, options, go, is_probed):
    lines = probe(fen, reference("chess/syzygy"), *(option(*each) for each in options), go=go)
    assert any("tbhits" in line for line in lines) == is_probed
    assert not starting("info string error", lines)


@pytest.mark.parametrize(
    ("patterns", "missing"),
    [(("K?vK.rtbw", "K[QRP]vK.rtbz"), "KBvK.rtbz and 1 more"), (("KRvK.*", "KQvKR.*"), "KQvK.rtbw")],
)
def test_the_files_that_a_set_lacks_are_named_once(tmp_path, patterns, missing):
    lines = probe(ROOK_ENDING, copy_tables(tmp_path, *patterns), f"position fen {ROOK_ENDING}", "go depth 1")
    assert starting("info string", lines) == [f"info string error: SyzygyPath lacks {missing}"]
    assert field(lines[-2], "cp") == "20000"


@pytest.mark.parametrize(("bishop", "expected"), [("3B4", [0, 1000, 0]), ("4B3", [1000, 0, 0])])
def test_the_tables_result_is_certain(bishop, expected):
    position = f"position fen 7k/8/8/7P/8/{bishop}/5K2/8 w - - 0 1"
    assert shown_chances(option("SyzygyPath", reference("chess/syzygy")), position, "go depth 2") == expected


def test_wdl_alone_keeps_a_win(tmp_path):
    folder = copy_tables(tmp_path, "K?vK.rtbw", "KQvK.rtbz")
    board = chess.Board("1k6/8/8/8/8/8/1P6/1K6 w - - 0 1")
    lines = probe(board.fen(), folder, go="depth 1")
    with chess.syzygy.open_tablebase(folder) as tables:
        board.push_uci(best_move(lines))
        assert tables.probe_wdl(board) == -2


def test_tables_that_contradict_themselves_get_an_error(tmp_path):
    path = copy_tables(tmp_path, "K?vK.*") / "KQvK.rtbw"
    path.write_bytes(path.read_bytes().replace(b"\x80\4", b"\x80\2", 1))  # White to move always draws
    lines = probe("8/8/8/4k3/8/8/8/KQ6 w - - 0 1", tmp_path)
    assert "damaged" in lines[0] and "tbhits" not in lines[-2]
