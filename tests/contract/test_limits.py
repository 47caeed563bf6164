"""Every style keeps every limit when it is the only one. A search that ignores its limit fails or hangs."""

from threading import Timer

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits
from plyworks.engines.core.result import Result
from tests.contract.test_styles import choose, players, samples

FIRST_DEPTH = 1000  # nodes; alpha-beta always finishes depth 1, to have a move
NODES_SLACK = 100  # a search may finish the moves that it has begun
LARGE = {"chomp": ("13,13,13,13,13,13,13,13,13,13,13,13 1", "17,17,17,17,17,17,17,17,5,5,5,5,5,5,5,5 2")}


def searches(adapter):
    """Each style, in positions of a random game and in some whose search would be long."""
    for style, player in players(adapter):
        for game in samples(adapter, every=25):
            yield style, player, game
        for position in (adapter.bench_positions[-1], *LARGE.get(adapter.name, ())):
            yield style, player, adapter.parse_position(position)


@pytest.mark.parametrize("nodes", [1, 3000])
def test_nodes(adapter, nodes):
    for style, player, game in searches(adapter):
        _, reports = choose(adapter, player, game, Limits(nodes=nodes), Clock())
        assert max(report.nodes for report in reports) <= max(nodes, FIRST_DEPTH) + NODES_SLACK, style


@pytest.mark.parametrize("depth", [1, 2])
def test_depth(adapter, depth):
    for style, player, game in searches(adapter):
        _, reports = choose(adapter, player, game, Limits(depth=depth), Clock())
        assert all(report.depth <= depth or report.mate or "proved" in report.reason for report in reports), (
            style
        )


def test_mate_ends_and_a_win_in_one_is_real(adapter):
    for style, player, game in searches(adapter):
        move, reports = choose(adapter, player, game, Limits(mate=1), Clock())
        if reports[-1].mate == 1:
            after = game.copy()
            after.play(move)
            assert after.result() is (Result.P1_WIN, Result.P2_WIN)[game.turn], style


@pytest.mark.parametrize("is_game_clock", [False, True])
def test_time(adapter, is_game_clock):
    for style, player, game in searches(adapter):
        clock = Clock(0.005, 0.005, is_game_clock=is_game_clock)
        choose(adapter, player, game, Limits(), clock)
        assert clock.elapsed() < 10, style


def test_stop_with_searchmoves(adapter):
    for style, player, game in searches(adapter):
        clock = Clock()
        Timer(0.005, clock.stop).start()
        choose(adapter, player, game, Limits(moves=tuple(game.moves()[-3:])), clock)
        assert clock.elapsed() < 10, style
