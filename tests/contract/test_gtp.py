"""Every engine but chess, through GTP as GoGui and gogui-twogtp speak it."""

from random import Random

import pytest

from plyworks.protocol.adapter import Point
from tests.games import GTP_GAMES, finished_game

LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


@pytest.fixture(params=GTP_GAMES)
def name(request):
    return request.param


def vertex(point: Point):
    return f"{LETTERS[point.column]}{point.row + 1}"


def ask(engine, line):
    response = engine.gtp(line)
    assert response.startswith("="), f"{line}: {response}"
    return response[1:].strip()


def view(engine):
    return [
        ask(engine, f"gogui-rules_{part}") for part in ("board", "side_to_move", "legal_moves", "board_gfx")
    ]


def test_the_board_is_the_adapters_padded_to_a_square(name, adapter, launch):
    engine = launch(name)
    size, rows = int(ask(engine, "gogui-rules_board_size")), ask(engine, "gogui-rules_board").split()
    assert [len(row) for row in rows] == [size] * size
    for row, cells in zip(reversed(rows), reversed(adapter.cells(adapter.start())), strict=False):
        symbols = ({0: "X", 1: "O", None: "."}[cell.owner] if cell.present else "?" for cell in cells)
        assert row == "".join(symbols).ljust(size, "?")
    assert ask(engine, f"boardsize {size}") == ""
    assert engine.gtp("boardsize 26") == "? unacceptable size"
    assert engine.gtp(f"boardsize {size + 1}") == ("=" if adapter.size_options else "? unacceptable size")
    assert int(ask(engine, "gogui-rules_board_size")) == size + bool(adapter.size_options)


def test_a_game_played_by_clicks_and_taken_back(name, adapter, launch):
    engine, game, views = launch(name), finished_game(adapter), []
    for ply, move in enumerate(game.history):
        color = ("black", "white")[ply % 2]
        for point in adapter.clicks(move):
            views.append(view(engine))
            assert views[-1][1] == color and vertex(point) in views[-1][2].split()
            ask(engine, f"play {color} {vertex(point)}")
    assert ask(engine, "gogui-rules_legal_moves") == ""
    assert ask(engine, "final_score") == {"p1win": "B+1", "p2win": "W+1", "draw": "0"}[game.result()]
    for before in reversed(views):
        ask(engine, "undo")
        assert view(engine) == before
    assert engine.gtp("undo") == "? cannot undo"


def test_a_refused_click_changes_nothing(name, launch):
    engine, random = launch(name), Random(1)
    size = int(ask(engine, "gogui-rules_board_size"))
    everywhere = {vertex(Point(column, row)) for column in range(size + 1) for row in range(size + 1)}
    for _ in range(5):
        _, color, legal, _ = before = view(engine)
        other = "white" if color == "black" else "black"
        for wrong in random.sample(sorted(everywhere - set(legal.split())), 5):
            assert engine.gtp(f"play {color} {wrong}") == "? illegal move"
        if name != "gomoku":  # which takes stones out of turn
            assert engine.gtp(f"play {other} {legal.split()[-1]}") == "? illegal move"
        assert engine.gtp(f"play {color} pass") == "? illegal move"
        assert view(engine) == before
        ask(engine, f"play {color} {legal.split()[-1]}")


def test_a_whole_move_is_its_clicks(name, adapter, launch):
    engine, move = launch(name), adapter.start().moves()[0]
    for point in adapter.clicks(move):
        ask(engine, f"play b {vertex(point)}")
    clicked = view(engine)
    ask(engine, "clear_board")
    start = view(engine)
    ask(engine, f"play b {adapter.format_move(move) if len(adapter.clicks(move)) > 1 else vertex(point)}")
    assert view(engine) == clicked
    ask(engine, "undo")
    assert view(engine) == start


def test_genmove_finishes_a_move_that_was_begun(name, adapter, launch):
    engine = launch(name, "--option", "Move Time=10")
    first, *rest = adapter.clicks(adapter.start().moves()[-1])
    ask(engine, f"play b {vertex(first)}")
    for _ in rest:
        assert ask(engine, "gogui-rules_legal_moves").split().count(ask(engine, "genmove b")) == 1
    assert ask(engine, "gogui-rules_side_to_move") == "white"


def test_two_engines_play_with_strictly_alternating_colors(name, launch):
    engines = [launch(name, "--option", "Style=random", "--option", f"Seed={seed}") for seed in (1, 2)]
    answers = []
    while answers[-2:] != ["pass", "pass"]:
        side = len(answers) % 2
        answers.append(ask(engines[side], f"genmove {'bw'[side]}"))
        ask(engines[1 - side], f"play {'bw'[side]} {answers[-1]}")
    assert view(engines[0]) == view(engines[1])
    assert ask(engines[0], "final_score") == ask(engines[1], "final_score") != ""
