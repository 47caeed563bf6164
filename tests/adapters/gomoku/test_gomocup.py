import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from plyworks.adapters.gomoku.info import Allowance
from plyworks.engines.core.result import Result
from plyworks.engines.gomoku.coordinates import move_at
from tests.contract.test_fuzz import mutate
from tests.games import SCALE, load
from tests.process import ROOT, command, converse, environment

QUICK = "INFO max_node 500"
MOVE = r"\d+,\d+"


def answers(*lines, arguments=()):
    said = converse("gomoku", *lines, arguments=arguments)
    return [line for line in said if not line.startswith("MESSAGE ")]


def answer(engine, *lines):
    engine.send(*lines)
    while (line := engine.line()).startswith("MESSAGE "):
        pass
    return line


def board(own, other=""):
    stones = [f"{spot},{owner}" for owner, spots in ((1, own), (2, other)) for spot in spots.split()]
    return ["BOARD", *stones, "DONE"]


def test_a_plain_conversation():
    said = answers("about\r", QUICK, "start 20\r", "begin", "takeback 10,10", "play 3, 4", "hello", "restart")
    assert said[0].startswith('name="Plyworks", version="')
    assert said[1:] == ["OK", "10,10", "OK", "3,4", "UNKNOWN command hello", "OK"]


def test_pbrain_speaks_gomocup_alone():
    script = "from plyworks.adapters.gomoku.main import pbrain; pbrain()"
    result = subprocess.run([sys.executable, "-c", script], input=b"ugi\n", capture_output=True, cwd=ROOT)
    assert result.stdout == b"UNKNOWN command ugi\n"


def test_rectangles_count_from_the_top_left():
    assert answers(
        "RECTSTART 22,5", QUICK, *board("21,0 20,1 19,2 18,3"), *board("", "21,4 21,3 21,1 21,0")
    ) == [
        "OK",
        "17,4",
        "21,2",
    ]


@pytest.mark.parametrize(("rule", "move"), [(0, "3,0"), (1, "4,9"), (4, "4,9"), (8, "3,0"), (9, "4,9")])
def test_the_rule_may_follow_start(rule, move):
    position = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14")
    assert answers("START 15", QUICK, f"INFO rule {rule}", *position) == ["OK", move]


def test_renju_lets_white_make_an_overline():
    position = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14 12,14")
    assert answers("INFO rule 4", "START 15", QUICK, *position) == ["OK", "3,0"]


def test_errors_get_one_line_and_change_nothing(launch):
    engine = launch("gomoku", "--protocol", "gomocup")
    assert "START first" in answer(engine, QUICK, "BEGIN")
    assert answer(engine, "START 15") == "OK"
    assert answer(engine, "PLAY 1,1") == "1,1"
    for line, cause in [
        ("START 23", "5 to 22"),
        ("START", "takes size"),
        ("RECTSTART 9,4", "5 to 22"),
        ("TURN 1,1", "taken"),
        ("TURN 15,0", "off the board"),
        ("TURN -1,0", "takes x,y"),
        ("TAKEBACK 2,2", "no stone"),
    ]:
        assert re.match(f"ERROR .*{cause}", answer(engine, line))
    assert answer(engine, "TAKEBACK 1,1") == "OK"


@pytest.mark.parametrize("lines", [["1,1,3"], ["1,1,1", "1,1,2"], ["1,1"], ["99,1,1"], ["1,1,1"] * 500])
def test_a_bad_board_is_refused_at_its_end_and_not_played_on(lines):
    said = answers("START 15", QUICK, "BOARD", *lines, "DONE", "TURN 5,5", "BOARD", "DONE")
    assert [line.split()[0] for line in said] == ["OK", "ERROR", "ERROR", "7,7"]


@pytest.mark.parametrize("info", ["rule 2", "timeout_turn soon", "timeout_match -1", "thread_num"])
def test_an_unusable_value_is_reported_at_the_next_move(info):
    said = answers(f"INFO {info}", "INFO folder C:\\a b", "INFO", "START 15", "BEGIN", "BEGIN")
    assert (said[0], said[2:]) == ("OK", ["7,7"])
    assert said[1].startswith(f"ERROR {info.split()[0]}")


def test_depth_and_node_limits():
    said = converse("gomoku", "START 15", "INFO thread_num 2", "INFO max_depth 3", "TURN 7,7")
    assert said[1].startswith("MESSAGE depth 3 ")
    said = converse("gomoku", "START 15", "INFO max_node 5000", "TURN 7,7")
    assert " nodes 5000 " in said[1]


@pytest.mark.parametrize("info", ["timeout_turn 0", "timeout_turn 30", "time_left 50", "time_left -5"])
def test_time_info_reaches_a_running_search(launch, info):
    engine = launch("gomoku")
    assert answer(engine, "INFO timeout_turn 9000000", "START 20", "TURN 9,9") == "OK"
    assert re.fullmatch(MOVE, answer(engine, f"INFO {info}"))


def test_a_long_search_shows_progress(launch):
    engine = launch("gomoku")
    assert answer(engine, "INFO timeout_turn 9000000", "START 20", "TURN 9,9") == "OK"
    assert re.fullmatch(f"MESSAGE depth \\d+ score -?\\d+ nodes \\d+ line {MOVE}( {MOVE})*", engine.line())
    assert re.fullmatch(MOVE, answer(engine, "INFO timeout_turn 0"))


def test_a_low_level_plays_its_own_move_and_not_that_of_the_analysis():
    requests = ["INFO max_depth 2", "START 15", *board("7,7", "8,8 6,8") * 8]
    weak = answers(*requests, arguments=["--option", "Skill Level=0", "--option", "Seed=1"])
    assert len(set(weak[1:])) > 3


def test_yixin_boards_values_mean_nothing_to_a_plain_host():
    said = answers("INFO hash_size many", "INFO time_increment -1", "START 15 15", "START 15", "BEGIN")
    assert said == ["ERROR START takes size, not '15 15'", "OK", "7,7"]


def test_end_is_silent_during_a_search():
    assert converse("gomoku", "INFO timeout_turn 9000000", "START 20", "TURN 9,9", "END", "ABOUT") == ["OK"]


def test_time_limits():
    def hard(spent=0.0, **values):
        return Allowance(**values).request(spent).time_limits(1.0, 0.01)[1]

    assert hard() == pytest.approx(0.99)
    assert hard(timeout_turn=0) == hard(time_left=-1) == hard(0.3, timeout_turn=200) == 0
    assert hard(timeout_turn=200, time_left=2**31 - 1) == pytest.approx(0.18)
    assert hard(timeout_turn=200, timeout_match=0, time_left=0) == pytest.approx(0.18)
    assert hard(timeout_turn=5000, timeout_match=60_000, time_left=300) < 0.1
    assert Allowance(timeout_match=1000).after(0.4).clock() == 599


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer takes memory of its own")
def test_max_memory_bounds_the_process(launch):
    engine = launch("gomoku")
    assert answer(engine, "START 22") == "OK"
    assert "too small" in answer(engine, "INFO max_memory 1000000", "TURN 9,9")
    limits = ["INFO max_memory 32000000", "INFO timeout_turn 60000", "INFO max_node 200000"]
    assert re.fullmatch(MOVE, answer(engine, *limits, "TURN 9,9"))
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{engine.child.pid}/status").read_text())
    assert int(peak[1]) * 1024 < 32_000_000


def test_swap2(launch):
    engine = launch("gomoku")
    assert answer(engine, "INFO rule 1", "INFO max_node 3000", "START 15") == "OK"
    opening = answer(engine, "SWAP2BOARD", "DONE").split()
    assert len(set(opening)) == 3
    assert re.fullmatch(f"SWAP|{MOVE}", answer(engine, "SWAP2BOARD", *opening, "DONE"))
    assert answer(engine, "SWAP2BOARD", "7,7", "0,0", "8,8", "DONE") == "SWAP"
    assert re.fullmatch(MOVE, answer(engine, "SWAP2BOARD", "0,0", "7,7", "14,0", "8,8", "0,14", "DONE"))
    assert "0, 3 or 5" in answer(engine, "SWAP2BOARD", "7,7", "DONE")


def test_mangled_commands_get_only_protocol_lines():
    random = Random(4)
    corpus = ["START 9", "RECTSTART 7,6", "RESTART", "BEGIN", "TURN 3,4", "PLAY 2,2", "TAKEBACK 3,4", "ABOUT"]
    corpus += [
        "INFO rule 4",
        "INFO time_left 90",
        "INFO max_memory 0",
        "1,2,1",
        "2,1,2",
        "4,4",
        "DONE",
        "DONE",
    ]
    corpus += ["BOARD", "SWAP2BOARD"]
    lines = [mutate(random, random.choice(corpus), corpus) for _ in range(1500 * SCALE)]
    said = answers("INFO max_depth 1", *(line for line in lines if line.isprintable()), "DONE", "START 9")
    assert said[-1] == "OK"
    for line in said:
        assert re.fullmatch(f"OK|SWAP|{MOVE}( {MOVE})*|(ERROR|UNKNOWN) (?!internal).+|name=.+", line)


def test_a_game_driven_by_pygomo():
    pygomo = pytest.importorskip("pygomo")
    program, *arguments = command("gomoku")
    clients = [pygomo.EngineClient(program, args=arguments, working_directory=str(ROOT)) for _ in range(2)]
    game = load("gomoku").start()
    with clients[0], clients[1]:
        for client in clients:
            assert client.start(15, timeout=30)
            client.set_rule(0)
            client.set_time(turn_time_ms=5, match_time_ms=0)
        assert "Plyworks" in clients[0].about(timeout=30)
        move = clients[0].begin(timeout=30).move
        while game.play(move_at(move.col, 14 - move.row)) or game.result() is Result.NONE:
            move = clients[game.turn].turn(move, timeout=30).move
    assert len(game.history) >= 9


@pytest.mark.parametrize("rule", [0, 1, 4])
def test_games_under_c_gomoku_cli(rule):
    if not (manager := shutil.which(os.environ.get("C_GOMOKU_CLI", "c-gomoku-cli"))):
        pytest.skip("c-gomoku-cli is neither on PATH nor named by C_GOMOKU_CLI")
    each = ["-each", f"cmd={' '.join(command('gomoku'))}", "tc=0/30", "nodes=1000"]
    options = f"-engine name=a -engine name=b -rule {rule} -boardsize 15 -games 2 -fatalerror".split()
    result = subprocess.run([manager, *each, *options], capture_output=True, text=True, env=environment())
    endings = re.findall(r"Finished game .*\{(.*)\}", result.stdout)
    assert len(endings) == 2
    assert all(re.search("five connection|fullfilled board", ending) for ending in endings)
