"""Which of each protocol's times are a game clock, on which alone a search may end early."""

import pytest

from plyworks.adapters.checkers.hub import parse_level
from plyworks.adapters.gomoku.info import UNLIMITED_MS, Allowance
from plyworks.engines.core.player import Report
from plyworks.protocol.byoyomi import ByoYomi
from plyworks.protocol.go import parse_go
from plyworks.protocol.session import Session
from tests.games import load


@pytest.mark.parametrize(
    ("go", "expected"),
    [
        *((go, True) for go in ("wtime 900", "p1time 900 movetime 5")),
        *((go, False) for go in ("btime 900", "movetime 5", "depth 1")),
    ],
)
def test_the_session_tells_the_player(monkeypatch, go, expected):
    session, seen = Session(load("toy")), []

    def choose(game, limits, clock, report):
        seen.append(clock.is_game_clock)
        report(Report((game.moves()[0],)))
        return game.moves()[0]

    monkeypatch.setattr(session.player, "choose", choose)
    session.search(parse_go(go.split(), session)[0])
    assert seen == [expected]


def test_the_other_protocols():
    clocks = [Allowance(timeout_match=900).request(0), Allowance(time_left=900).request(0)]
    clocks += [ByoYomi(60, 0, 0).request(), parse_level({"time": "9"})]
    others = [Allowance(900, 0, 900).request(0), Allowance(900, time_left=UNLIMITED_MS).request(0)]
    others += [parse_level({"move-time": "9"}), parse_level({"time": "9", "infinite": ""})]
    assert [request.is_game_clock for request in clocks + others] == [True] * 4 + [False] * 4
