"""The engine process, sent what Yixin-Board 2.1 sends. Its coordinates are row,column from the top left."""

import re
from random import Random

import pytest

from plyworks.engines.core.result import Result
from plyworks.engines.gomoku.coordinates import move_at
from plyworks.engines.gomoku.game import Gomoku
from plyworks.engines.gomoku.variant import Rule
from tests.contract.test_fuzz import mutate
from tests.games import SCALE
from tests.process import converse, starting

MOVE = r"\d+,\d+"
FREESTYLE, STANDARD, RENJU = range(3)
UNLIMITED = -1
DOUBLE_THREE = "7,5 0,0 7,6 0,2 5,7 0,4 6,7 0,6"  # Black may not play 7,7


def greeting(rule=FREESTYLE, nodes=2000, size="15 15"):
    limits = [f"max_node {nodes}", "timeout_match 100000000", "time_left 100000000", "timeout_turn 2000000"]
    limits += ["max_depth 225", "time_increment 0", "caution_factor 1", "thread_num 1", "hash_size 4096"]
    limits += ["pondering 0", "vcthread 0", f"rule {rule}"]
    return ["info show_detail 1", "yxshowinfo", f"START {size}", *(f"INFO {limit}" for limit in limits)]


def position(moves, command="yxboard", size="15 15"):
    stones = moves.split()
    lines = [f"{spot},{1 + (len(stones) - number) % 2}" for number, spot in enumerate(stones)]
    return [f"start {size}", command, *lines, "done"]


def query(moves=""):
    return ["yxquerydatabaseall", *moves.split(), "done"]


def replies(said):
    """What the GUI acts on, beyond its log and its marks."""
    return [line for line in said if not re.match("OK|MESSAGE (?!SWAP2)", line)]


def ask(*lines):
    return replies(converse("gomoku", *lines))


def reply(engine, *lines):
    engine.send(*lines)
    while not (found := replies([engine.line()])):
        pass
    return found[0]


def test_the_greeting_is_answered_without_an_error():
    said = converse("gomoku", *greeting(nodes=UNLIMITED), *position(""), "yxshowforbid", *query(), "end")
    assert said[0].startswith("MESSAGE Plyworks")
    limits = ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 24"]
    assert said[1:] == [*limits, "OK", "OK", "FORBID ."]


@pytest.mark.parametrize(("number", "rule"), list(enumerate([Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU])))
def test_a_whole_game(launch, number, rule):
    engine, game, moves = launch("gomoku"), Gomoku(15, 15, rule), ""
    engine.send(*greeting(number, nodes=500))
    while game.result() is Result.NONE:
        move = reply(engine, "INFO time_left 100000", "yxhashclear", *position(moves, "board"), *query(moves))
        row, column = map(int, move.split(","))
        game.play(move_at(column, 14 - row))
        moves += f" {move}"
    assert len(game.history) >= 9


@pytest.mark.parametrize(("rule", "move"), [(FREESTYLE, "0,3"), (STANDARD, "9,4"), (RENJU, "9,4")])
def test_only_freestyle_lets_black_win_with_six(rule, move):
    moves = "0,0 9,0 0,1 9,1 0,2 9,2 0,4 9,3 0,5 14,14"
    assert ask(*greeting(rule), *position(moves, "board")) == [move]


@pytest.mark.parametrize(("rule", "points"), [(FREESTYLE, ""), (STANDARD, ""), (RENJU, "0707")])
def test_forbidden_points(rule, points):
    assert ask(*greeting(rule), *position(DOUBLE_THREE), "yxshowforbid") == [f"FORBID {points}."]


def test_forbidden_points_follow_the_engines_move():
    forced = "7,5 0,0 7,6 0,2 5,7 0,4 6,7 0,6 14,0 0,9 14,1 0,11 14,2 2,13 14,3"  # White must block at 14,4
    assert ask(*greeting(RENJU), *position(forced, "board"), "yxshowforbid") == ["14,4", "FORBID 0707."]


def test_turn_after_yxboard_keeps_the_colours():
    moves = "7,7 0,0 7,8 0,1 7,9 0,2 14,14 0,3"
    assert ask(*greeting(), *position(moves), "yxshowforbid", "turn 7,10") == ["FORBID .", "0,4"]


def test_a_rectangle_is_width_then_height_and_lines_use_the_boards_labels():
    moves = "0,19 9,0 1,19 9,2 2,19 9,4 3,19 9,6"
    said = converse("gomoku", *greeting(size="20 10"), *position(moves, "board", "20 10"))
    assert said[-1] == "4,19"
    assert {"MESSAGE REALTIME BEST 4,19", "MESSAGE VAL +M1 | T6", "MESSAGE REALTIME PV T6"} <= set(said)


def test_analysis_is_live_with_several_lines_until_it_is_stopped(launch):
    engine = launch("gomoku")
    engine.send(*greeting(nodes=UNLIMITED), "info nbestsym 0", *position("7,7 6,8 8,9"), "yxnbest 3")
    said = engine.until("MESSAGE (3) ")
    spots = [
        line.split()[-1] for kind in ("BEST", "POS") for line in starting(f"MESSAGE REALTIME {kind}", said)
    ]
    assert len(set(spots)) == 3 and not replies(said)
    assert re.fullmatch(MOVE, reply(engine, "yxstop", *query("7,7 6,8 8,9")))
    engine.send("INFO max_node 500", *position("7,7", "board"))
    assert not starting("MESSAGE (", engine.finish())


def test_moves_that_are_proved_to_lose_are_marked():
    said = converse("gomoku", *greeting(nodes=20000), *position("7,7 7,6 7,8 0,0 7,9 0,2 7,10"), "yxnbest 3")
    assert said[-1] == "7,11" and len(set(starting("MESSAGE REALTIME LOSE", said))) >= 2


def test_stop_is_silent_when_idle_and_ends_a_search_with_one_move():
    [move] = ask(
        *greeting(nodes=UNLIMITED), "yxstop", *position("7,7", "board"), *query("7,7"), "yxstop", "yxstop"
    )
    assert re.fullmatch(MOVE, move)


def test_a_new_game_ends_a_search_without_limit():
    """The GUI sends no yxstop, and throws the first move away."""
    lines = [*position("7,7", "board"), *position("0,0 9,0 0,1 9,1 0,2 9,2 0,3 14,14", "board")]
    assert ask(*greeting(nodes=UNLIMITED), *lines)[1:] == ["0,4"]


@pytest.mark.parametrize("undo", [query("7,7"), [*position(""), "yxshowforbid", *query()]])
def test_an_undo_during_analysis_gets_no_move_for_the_old_board(undo):
    said = ask(*greeting(nodes=UNLIMITED), *position("7,7 6,8"), "yxnbest 2", *undo, "yxstop")
    assert said in ([], ["FORBID ."])


def test_start_keeps_the_hash_table_and_yxhashclear_empties_it():
    search = position("7,7 6,8 8,9", "board")
    limits = [*greeting(nodes=UNLIMITED), "INFO max_depth 8"]
    said = converse("gomoku", *limits, *search, *search, "yxhashclear", *search)
    ends = [number for number, line in enumerate(said) if re.fullmatch(MOVE, line)]
    first, again, cleared = (int(starting("MESSAGE DEPTH", said[:end])[-1].split()[-1]) for end in ends)
    assert again < first == cleared


def test_the_clock_that_is_sent_before_start_holds():
    [move] = ask(*greeting(nodes=UNLIMITED), "INFO time_left 50", *position("7,7", "board", "14 14"))
    assert re.fullmatch(MOVE, move)


def test_swap2():
    said = ask(*greeting(STANDARD), "yxswap2step1")
    stones = [re.fullmatch(rf"MESSAGE SWAP2 MOVE{n} (\d+ \d+)", line)[1] for n, line in enumerate(said, 1)]
    assert len(set(stones)) == 3
    for moves, step, answer in [
        ("7,7 0,0 8,8", 2, "MESSAGE SWAP2 SWAP1 YES"),
        ("0,0 7,7 14,0", 2, "MESSAGE SWAP2 SWAP1 NO"),
        ("7,7 0,0 8,8 0,14 7,8", 3, "MESSAGE SWAP2 SWAP2 YES"),
        ("0,0 7,7 14,0 8,8 0,14", 3, "MESSAGE SWAP2 SWAP2 NO"),
        ("7,7", 2, "ERROR this step of Swap2 takes 3 stones, not 1"),
    ]:
        assert ask(*greeting(STANDARD), *position(moves), f"yxswap2step{step}") == [answer]


def test_unsupported_commands_are_skipped_whole():
    commands = [
        ["yxquerydatabaseone", "7,7", "done"],
        ["yxdeletedatabaseall nonwl", "7,7", "8,8", "done"],
        ["yxedittvddatabase 2 -1 5 0", "done"],
        ["yxblockpath", "7,7", "done"],
        ["yxsetdatabase", "begin"],
        ["yxhashdump", "C:\\my table"],
        ["yxbalanceone 0"],
    ]
    said = ask(*greeting(), *(line for lines in commands for line in lines), "yxblockreset", "begin")
    assert said == [*(f"UNKNOWN command {lines[0].split()[0]}" for lines in commands), "7,7"]


@pytest.mark.parametrize("info", ["rule 3", "hash_size -1", "time_increment soon", "max_node -2"])
def test_an_unusable_value_is_reported_at_once_and_costs_no_move(info):
    error, move = ask(*greeting(), f"INFO {info}", "begin")
    assert error.startswith(f"ERROR {info.split()[0]}") and move == "7,7"


def test_the_gui_is_not_left_waiting_in_a_finished_game():
    moves = "0,0 9,0 0,1 9,1 0,2 9,2 0,3 9,3 0,4"
    said = ask(*greeting(RENJU), *position(moves, "board"), *position(moves), "yxshowforbid")
    assert said == ["ERROR the game is over", "-1,-1", "FORBID ."]


def test_mangled_commands_get_only_lines_that_the_gui_can_read():
    random = Random(5)
    requests = [["yxnbest 2"], ["yxshowforbid"], ["yxstop"], ["yxhashclear"], ["turn 2,5"], ["yxshowinfo"]]
    requests += [[f"yxswap2step{step}"] for step in (1, 2, 3)] + [query("1,1"), ["yxhashload", "a file"]]
    requests += [[f"INFO {info}"] for info in ("rule 2", "rule 1", "time_increment 5", "max_node -1")]
    requests += [position(moves, size="9 7") for moves in ("3,3 2,2 4,3", "3,3 2,2 4,3 0,0 3,4")]
    requests += [position("3,3", "board", "9 9")]
    corpus = [line for request in requests for line in request]
    lines = [line for _ in range(500 * SCALE) for line in random.choice(requests)]
    lines = [mutate(random, line, corpus) if random.random() < 0.15 else line for line in lines]
    lines[300:] = [line for line in lines[300:] if "yxstop" not in line]  # it stops every search before it
    ending = ["done", "done", "INFO rule 0", *position("", "board")]
    said = converse("gomoku", *greeting(), "INFO max_depth 1", *filter(str.isprintable, lines), *ending)
    assert said[-1] == "7,7"
    forms = rf"OK|-1,-1|{MOVE}|FORBID (\d{{4}})*\.|MESSAGE .+|(ERROR|UNKNOWN) (?!internal).+"
    assert [line for line in said if not re.fullmatch(forms, line)] == []
    assert all(starting(kind, said) for kind in ("FORBID", "MESSAGE SWAP2 SWAP", "MESSAGE (2)"))
