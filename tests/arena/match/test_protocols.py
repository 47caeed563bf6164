"""Engines that speak Gomocup, Hub or GTP."""

import shlex
import sys
from pathlib import Path
from random import Random

import pytest

from plyworks.adapters import records, registry
from plyworks.adapters.checkers import client as hub
from plyworks.adapters.checkers import hub_notation, notation
from plyworks.adapters.gomoku.client import parse_message
from plyworks.arena.main import main
from plyworks.engines.core.errors import OptionError, PositionError
from plyworks.launch import connect, engine_command, start_engine
from plyworks.protocol import greeting
from plyworks.protocol.client import Go
from tests.arena.match.runs import match
from tests.contract.test_fuzz import mutate

UNHURRIED = ("--margin", 60, "--games", 2)


def peer(habit):
    return [sys.executable, "-S", str(Path(__file__).with_name("fake_peer.py")), habit]


@pytest.mark.parametrize(
    ("game", "protocol", "limit"),
    [
        ("gomoku", "gomocup", "--nodes-b 50 -o Rule=renju -o BoardSize=11"),
        ("gomoku", "gomocup", "--tc-b 5+0.1"),
        ("checkers", "hub", "--tc-b 40/5+0.1"),
        ("chomp", "gtp", "--movetime-b 1 -o Rows=3"),
        *((game, "gtp", "--tc-b 60") for game in ("checkers", "gomoku", "gess", "pentago")),
    ],
)
def test_whole_games(game, protocol, limit, tmp_path):
    words = ("--protocol-b", protocol, "--nodes", 1, "--opening-plies", 1, *limit.split(), *UNHURRIED)
    summary = match(tmp_path, game, "random", "random", *words)
    assert summary["endings"] == {"rules": 2}
    for record in records.load(tmp_path / f"games{records.suffix(game)}"):
        assert record.result is record.replay()[1].result()


@pytest.mark.parametrize(("game", "protocol"), [("gomoku", "gomocup"), ("checkers", "hub")])
def test_a_search_is_the_same_as_in_ugi(game, protocol):
    adapter, limits = registry.load(game), Go(depth=4)
    with connect(adapter, engine_command(game), protocol) as other, start_engine(game) as usual:
        for position in adapter.bench_positions:
            found = []
            for engine in (usual, other):
                engine.new_game()
                answer = engine.search(position, [], limits, timeout=60)
                found.append((answer.move, answer.info.score, answer.info.mate, answer.info.pv[:8]))
            assert found[0] == found[1]


@pytest.mark.parametrize("protocol", ["gomocup", "gtp"])
def test_stones_are_set_up(protocol):
    adapter = records.Record("gomoku", options={"BoardSize": "9"}).adapter()
    with connect(adapter, engine_command("gomoku"), protocol) as engine:
        for position, win in [
            ("9/9/9/9/9/9/b1b1b4/9/wwww5 w", "e1"),
            ("9/9/9/9/9/9/ww1ww4/9/1bbbbw3 b", "a1"),
        ]:
            assert engine.search(position, [], Go(movetime=1), timeout=60).move == win


def test_gtp_refuses_a_position_that_it_cannot_send():
    adapter = registry.load("checkers")
    with connect(adapter, engine_command("checkers"), "gtp") as engine, pytest.raises(PositionError):
        engine.go("B:W18:B1", [], Go(movetime=1))


@pytest.mark.parametrize(
    ("game", "protocol", "good", "bad"),
    [
        ("gomoku", "ugi", "rfp_margin", "rfp_margn"),
        ("checkers", "hub", "rfp_margin", "rfp_margn"),
        ("checkers", "hub", "Move Overhead", "Move Overheat"),
        ("gomoku", "gomocup", "INFO strength", "strength"),
    ],
)
def test_a_mistyped_option_is_refused(game, protocol, good, bad):
    engine = connect(registry.load(game), engine_command(game), protocol, {good: 60})
    with engine, pytest.raises(OptionError, match=f"no option '{bad}'"):
        engine.configure({bad: 60})


@pytest.mark.parametrize("habit", ["drops", "terse"])
def test_gomocup_habits_lose_no_game(habit, tmp_path):
    words = ("--protocol-b", "gomocup", "--nodes", 200, "--patience", 20, *UNHURRIED)
    summary = match(tmp_path, "gomoku", "best", shlex.join(peer(habit)), *words)
    assert summary["endings"] == {"rules": 2}
    assert "-0.25/3" in (tmp_path / "games.sgf").read_text()


def test_a_resignation_is_no_fault(tmp_path):
    words = ("--protocol-b", "gtp", "--movetime", 1, "--opening-plies", 0, *UNHURRIED)
    summary = match(tmp_path, "chomp", "best", shlex.join(peer("resigns")), *words)
    assert (summary["wins"], summary["endings"], summary["faults"]["b"]) == (2, {"resignation": 2}, {})


@pytest.mark.parametrize(
    ("game", "spoken", "given"),
    [
        ("gomoku", "gomocup", "ugi"),
        ("checkers", "hub", "gtp"),
        ("gess", "gtp", "ugi"),
        ("gomoku", "ugi", "gomocup"),
    ],
)
def test_a_wrong_protocol_is_named(game, spoken, given, tmp_path, capsys):
    command = shlex.join([*engine_command(game), "--protocol", spoken])
    words = ["--protocol-c", given, "--opening-plies", "0", "--out", str(tmp_path / "out")]
    assert main(["match", game, "random", "random", command, *words]) == 2
    assert f"not {given}: give --protocol-c {spoken}" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_slow_engine_is_not_accused(monkeypatch):
    monkeypatch.setattr(greeting, "DOUBT_AFTER", 0)
    with connect(registry.load("chomp"), peer("slow"), "ugi") as engine:
        assert engine.dialect == "ugi"


def test_gomocup_messages():
    info = parse_message("MESSAGE Speed 331K | Depth 15-18 | Eval -M6 | Node 24K | Time 75ms", 15, 15)
    assert (info.nps, info.depth, info.mate, info.score, info.nodes) == (331_000, 15, -6, None, 24_000)
    assert parse_message("MESSAGE OptiTime 52ms | MaxTime 70ms", 15, 15) is None
    random, corpus = Random(1), ["MESSAGE depth 3 score -4 nodes 9 line 7,7 99,0", "DEBUG Eval +M5 NPS=3k"]
    for _ in range(500):
        info = parse_message(mutate(random, random.choice(corpus), corpus), 15, 15)
        assert info is None or any(isinstance(each, int) for each in (info.score, info.mate, info.nps))


def test_hub_positions():
    assert hub.format_position(notation.parse_fen("B:W6,15,24:B1")) == "Weeeeeeeebeeeeeeeebeeeeeeeebeeeew"
    for position in map(notation.parse_fen, registry.load("checkers").bench_positions):
        assert hub_notation.parse_position(hub.format_position(position)) == position
