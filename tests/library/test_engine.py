"""Searches, through `import plyworks`."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import plyworks
from plyworks import GAMES, Board, Engine, EngineProcess
from plyworks.adapters import registry
from plyworks.launch import engine_command

KINDS = [Engine, EngineProcess]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", GAMES)
def test_every_style_gives_a_legal_move_and_leaves_the_board(kind, game):
    board = Board(game)
    board.push(board.example_move())
    before = board.copy()
    with kind(game, seed=1) as engine:
        for style in registry.load(game).styles():
            engine.configure(style=style)
            found = engine.search(board, nodes=500)
            assert found.move == found.pv[0] in board.legal_moves
        assert (found.score, found.reason) == (None, "The move is chosen at random.")
    assert board == before


@pytest.mark.parametrize("kind", KINDS)
def test_the_rules_come_from_each_board(kind):
    position = "7/7/7/bbb1bb1/7/ww5/ww5 b"
    with kind("gomoku") as engine:
        found = [
            engine.search(Board("gomoku", position, rule=rule), depth=2) for rule in ("freestyle", "standard")
        ]
    assert (found[0].move, found[0].mate) == ("d4", 1)
    assert found[1].mate != 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "limit", [{"depth": 0}, {"depth": 2.5}, {"nodes": 10**30}, {"time": float("nan")}, {"time": "1"}]
)
def test_bad_limits(kind, limit):
    with kind("chomp") as engine, pytest.raises(plyworks.LimitError):
        engine.search(Board("chomp"), **limit)


@pytest.mark.parametrize("kind", KINDS)
def test_bad_boards_and_options(kind):
    with kind("chomp") as engine:
        for board, error in (
            (Board(), plyworks.PositionError),
            (Board("chomp", "0 1"), plyworks.GameOverError),
        ):
            with pytest.raises(error):
                engine.search(board)
        for options in {"threads": 0}, {"speed": 1}, {"rows": 3}, {"style": "best\nquit"}:
            with pytest.raises(plyworks.OptionError):
                engine.configure(options)
        assert engine.search(Board("chomp", "2,1 1"), depth=3).mate < 0


@pytest.mark.parametrize("kind", KINDS)
def test_threads_may_share_an_engine(kind):
    boards = [Board("chess", str(number)) for number in range(8)]
    with kind() as engine, ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(lambda board: engine.search(board, depth=3).move, boards))
    assert all(move in board.legal_moves for move, board in zip(moves, boards, strict=True))


INTERRUPTED = """
import os, threading, plyworks
with plyworks.{}("checkers") as engine:
    try:
        threading.Timer(0.3, os.kill, [os.getpid(), {}]).start()
        engine.search(plyworks.Board("checkers"), time=600)
    except KeyboardInterrupt:
        print(engine.search(plyworks.Board("checkers"), depth=5).depth)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("kind", KINDS)
def test_ctrl_c_stops_a_search_and_the_engine_goes_on(kind):
    code = INTERRUPTED.format(kind.__name__, int(signal.SIGINT))
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "5\n"


@pytest.mark.parametrize(("game", "protocol"), [("gomoku", "gomocup"), ("checkers", "hub"), ("chomp", "gtp")])
def test_a_process_in_each_protocol(game, protocol):
    board = Board(game, None, {"board_size": 9} if game == "gomoku" else {})
    with EngineProcess(game, engine_command(game), protocol=protocol) as engine:
        for _ in range(2):
            board.push(engine.search(board, time=1 if protocol == "gtp" else 0.02).move, strict=True)
    assert len(board.move_stack) == 2


LIAR = """
for line in open(0):
    print({"uci": "uciok", "isr": "readyok", "go ": "bestmove e2e5"}.get(line[:3], ""), flush=True)
"""


def test_a_process_that_fails_is_named():
    with pytest.raises(plyworks.EngineError, match="cannot start"):
        EngineProcess("chess", "/no such/engine")
    for arguments in {"command": []}, {"command": 3}, {"protocol": "gtp"}, {"speed": 1}:
        with pytest.raises(plyworks.OptionError):
            EngineProcess("chess", **arguments)
    with (
        EngineProcess("chess", [sys.executable, "-c", LIAR]) as engine,
        pytest.raises(plyworks.EngineError, match="played 'e2e5'"),
    ):
        engine.search(Board())
