"""GTP's framing, errors and clocks, on the toy game."""

from time import sleep

import pytest

from plyworks.protocol.byoyomi import ByoYomi
from plyworks.protocol.lines import MAX_LINE
from plyworks.protocol.search import Request
from tests.process import converse

REQUIRED = (
    "protocol_version name version known_command list_commands quit boardsize clear_board komi play genmove"
)


def responses(*lines):
    arguments = ["--protocol", "gtp", "--option", "Move Time=5"]
    text = "\n".join(converse("toy", *lines, arguments=arguments)) + "\n"
    return [response.strip() for response in text.split("\n\n")[:-1]]


def test_ids_comments_and_control_characters():
    lines = (
        "# hello",
        "12\tproto\x01col_version # why\r",
        " \t",
        "\x02",
        "7 fly",
        "8",
        "0 known_command undo",
    )
    assert responses(*lines) == ["=12 2", "?7 unknown command", "?8 unknown command", "=0 true"]


def test_every_listed_command_is_known():
    names = responses("list_commands")[0].split()[1:]
    assert set(names) >= {*REQUIRED.split(), "gogui-interrupt"}
    assert set(responses(*(f"known_command {name}" for name in names))) == {"= true"}
    assert responses("known_command go") == ["= false"]


def test_standard_errors():
    errors = {
        "syntax error": (
            *("play b", "play red a1", "play b i1", "play b a1-a2", "genmove", "boardsize x", "komi x"),
            *("time_settings 1 1", "time_settings -1 0 0", "time_left b x 0"),
        ),
        "illegal move": ("play b f1", "play b a0", "play w a1", "play b pass"),
        "unacceptable size": ("boardsize 2", "boardsize 8", "boardsize 26", "boardsize -1"),
        "cannot undo": ("undo",),
        "cannot score": ("final_score",),
        "a line is limited to 1 MiB": ("name" + " x" * MAX_LINE,),
    }
    for message, lines in errors.items():
        assert responses(*lines) == [f"? {message}"] * len(lines)


def test_only_a_new_boardsize_clears_the_board():
    lines = (
        "boardsize 3",
        "play B a1",
        "boardsize 3",
        "gogui-rules_board",
        "boardsize 4",
        "gogui-rules_board",
    )
    assert responses(*lines)[3::2] == ["= ...\n...\nX..", "= ....\n....\n....\n...."]


def test_reg_genmove_does_not_play():
    move, side, undo = responses("reg_genmove b", "gogui-rules_side_to_move", "undo")
    assert (side, undo) == ("= black", "? cannot undo")
    assert responses(f"play b {move[2:]}") == ["="]


def test_after_the_game_both_sides_pass():
    game = ("play b a1", "play w a3", "play b b1", "play w e5", "play b c1")
    ending = ("genmove w", "play b PASS", "play w d1", "final_score", "gogui-rules_final_result")
    assert responses(*game, *ending)[5:] == ["= pass", "=", "? illegal move", "= W+1", "= White wins"]


def test_a_pass_is_one_step_of_undo():
    assert responses("play b a1", "genmove b", "undo", "gogui-rules_side_to_move")[1::2] == [
        "= pass",
        "= white",
    ]


def test_the_padding_is_colored():
    (graphics,) = converse("toy", "gogui-rules_board_gfx", arguments=["--option", "Rows=4"])[:1]
    assert graphics.split()[1:2] + graphics.split()[3:] == ["COLOR", "A5", "B5", "C5", "D5", "E5"]


def test_showboard():
    (board,) = responses("boardsize 3", "play b a1", "play w c2", "showboard")[3:]
    assert board == "= \n 3 .  .  .\n 2 .  .  O\n 1 X  .  .\n   A  B  C\nBlack to move"


def test_quit_waits_its_turn_and_interrupt_does_not(launch):
    engine = launch("toy", "--option", "Move Time=1000000")
    assert engine.gtp("time_settings 0 1 0") == engine.gtp("time_left b 0 0") == "="
    engine.send("1 genmove b", "2 quit")
    sleep(0.1)
    assert engine.child.poll() is None
    assert engine.gtp("# interrupt").startswith("=1 ")
    assert engine.finish() == ["=2 ", ""]


@pytest.mark.parametrize("lines", [["time_settings 0 0 0"], ["time_settings 9999 0 0", "time_left b 0 0"]])
def test_a_clock_takes_the_place_of_move_time(launch, lines):
    engine = launch("toy", "--option", "Move Time=1000000")
    assert [engine.gtp(line)[0] for line in (*lines, "genmove b")] == ["="] * (len(lines) + 1)


def test_absolute_time_runs_down():
    clock = ByoYomi(60, 0, 0)
    clock.charge(25)
    assert clock.request() == Request(remaining=35)
    clock.charge(40)
    assert clock.request() == Request(remaining=-5)


def test_byo_yomi_follows_main_time_and_renews():
    clock, seen = ByoYomi(10, 30, 3), []
    for seconds in (4, 8, 5, 5, 1):
        clock.charge(seconds)
        seen.append(clock.request())
    assert seen[0] == Request(remaining=16, increment=10)
    assert [(request.remaining, request.moves_to_go) for request in seen[1:]] == [
        (28, 2),
        (23, 1),
        (30, 3),
        (29, 2),
    ]
