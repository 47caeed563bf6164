"""Setting up a position through GTP, as GoGui does: stones in any order of colours."""

import pytest


@pytest.fixture
def engine(launch):
    return launch("gomoku", "--option", "Rule=renju", "--option", "Move Time=5")


def place(engine, color, vertices):
    assert {engine.gtp(f"play {color} {vertex}") for vertex in vertices.split()} == {"="}


def test_stones_of_one_colour_are_shown_and_taken_back(engine):
    views = []
    for color, vertex in zip("wbbbwwb", ("a1", "h8", "j8", "k8", "c3", "d4", "p15"), strict=True):
        views.append(engine.gtp("showboard"))
        place(engine, color, vertex)
        assert engine.gtp(f"play {color} {vertex}") == "? illegal move"
        assert engine.gtp("showboard").endswith("White to move" if color == "b" else "Black to move")
    assert [engine.gtp("gogui-rules_board").count(stone) for stone in "XO"] == [4, 3]
    for view in reversed(views):
        assert (engine.gtp("undo"), engine.gtp("showboard")) == ("=", view)
    assert engine.gtp("undo") == "? cannot undo"


@pytest.mark.parametrize(("color", "move", "score"), [("b", "E1", "B+1"), ("w", "E9", "W+1")])
def test_either_colour_moves_next(engine, color, move, score):
    place(engine, "b", "a1 b1 c1 d1")
    place(engine, "w", "a9 b9 c9 d9")
    before = engine.gtp("showboard")
    assert (engine.gtp(f"reg_genmove {color}"), engine.gtp("showboard")) == (f"= {move}", before)
    assert (engine.gtp(f"genmove {color}"), engine.gtp("final_score")) == (f"= {move}", f"= {score}")
    assert (engine.gtp("genmove b"), engine.gtp("genmove w")) == ("= pass", "= pass")
    assert [engine.gtp(line) for line in ("undo", "undo", "undo", "showboard")][-1] == before


def test_the_order_of_a_set_up_makes_no_foul_and_no_win(engine):
    place(engine, "b", "g8 j8 h7 h9 h8 a1 b1 c1 d1 e1 f1")
    place(engine, "w", "f8 h6")
    assert engine.gtp("final_score") == "? cannot score"


def test_no_stone_follows_a_played_five_or_leaves_the_board(engine):
    assert engine.gtp("play w q1") == engine.gtp("play w a16") == engine.gtp("play w a0") == "? illegal move"
    place(engine, "b", "a1 b1 c1 d1")
    place(engine, "w", "h8")
    place(engine, "b", "e1")
    assert engine.gtp("play b k9") == engine.gtp("play w k9") == "? illegal move"
