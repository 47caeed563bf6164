"""The session, in this process, on the toy game."""

from math import inf
from random import Random

import pytest

from plyworks.engines.core.errors import InputError, OptionError
from plyworks.engines.core.player import Limits
from plyworks.protocol.go import parse_go
from plyworks.protocol.search import Request
from plyworks.protocol.server import Server
from plyworks.protocol.session import Session
from plyworks.protocol.ugi import Ugi
from tests.games import load, random_moves


@pytest.fixture
def session():
    return Session(load("toy"))


def time_limits(session, text):
    return parse_go(text.split(), session)[0].time_limits(default=1.0, overhead=0.01)


def test_the_movers_clock_counts_in_any_order_and_spelling(session):
    assert 0 < time_limits(session, "btime 600000 wtime 200")[1] < 0.19
    assert time_limits(session, "winc 5 wtime 200") == time_limits(session, "p1time 200 p2inc 900 p1inc 5")
    session.set_position(None, ["a1"])
    assert time_limits(session, "btime 600000 wtime 200")[0] > 10


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", inf),
        ("searchmoves a1", inf),
        ("depth 5", inf),
        ("infinite movetime 5", inf),
        ("movetime 100", 0.09),
        ("movetime 4", 0.002),
        ("movetime 100 wtime 600000", 0.09),
        ("movetime -1", 0),
        ("wtime 0 btime 0 winc 500", 0),
        ("wtime -20", 0),
        ("btime 100", 0.99),
        ("ponder", 0.99),
    ],
)
def test_time_limits(session, text, expected):
    assert time_limits(session, text) == pytest.approx((expected, expected))


def test_replay_gives_the_same_game_as_a_fresh_session(session):
    random, expected = Random(1), session.game.copy()
    games = [random_moves(session.adapter, seed, 12) for seed in range(3)]
    for _ in range(500):
        first, second = random.choices(games, k=2)
        moves = (first[: random.randrange(12)] + second[random.randrange(20) :])[: random.randrange(14)]
        position, fresh = random.choice((None, None, None, "5/5/5/5/5 w")), Session(load("toy"))
        try:
            fresh.set_position(position, moves)
        except InputError:
            with pytest.raises(InputError):
                session.set_position(position, moves)
        else:
            session.set_position(position, moves)
            expected = fresh.game
        assert (session.game.key, session.game.history) == (expected.key, expected.history)
        assert session.astray == fresh.astray
        if random.random() < 0.1 and expected.history:  # as a dialect may
            session.game.undo()
            expected.undo()


def test_replay_reads_only_the_new_moves(session, monkeypatch):
    session.set_position(None, ["a1", "b1", "c3"])
    read, parse = [], session.adapter.parse_move
    monkeypatch.setattr(
        session.adapter, "parse_move", lambda game, text: read.append(text) or parse(game, text)
    )
    session.set_position(None, ["a1", "b1", "c3", "d4"])
    session.set_position(None, ["a1", "b1", "e5"])
    assert read == ["d4", "e5"]


def test_an_option_that_the_adapter_refuses_changes_nothing(session, monkeypatch):
    def refuse(name, value):
        raise OptionError("not today")

    session.set_position(None, ["a1"])
    monkeypatch.setattr(session.adapter, "set_option", refuse)
    with pytest.raises(OptionError):
        session.set_option("Rows", "3")
    assert (session.value("Rows"), len(session.game.history)) == (5, 1)


def test_settings_survive_a_change_of_style(session):
    session.set_option("Threads", "3")
    session.set_option("Style", "random")
    assert session.player.settings.threads == 3
    assert session.search(Request(Limits(depth=1))).move in session.game.moves()


def test_a_fault_in_a_player_still_answers_the_host(session, monkeypatch):
    lines = []
    monkeypatch.setattr(session.player, "choose", lambda *_: 1 // 0)
    Server([Ugi(session, lines.append)]).serve([("go depth 1", True), ("query p1turn", True)])
    assert lines[0].startswith("info string error: internal fault: ZeroDivisionError")
    assert lines[1:] == ["bestmove 0000", "response true"]
