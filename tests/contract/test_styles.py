"""What the Player interface promises, for every style."""

from itertools import pairwise

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from tests.games import playout, variants

SHORT = Limits(depth=2, nodes=300)


def players(adapter, **settings):
    for style, make in adapter.styles().items():
        player = make()
        player.configure(Settings(hash_mb=1, seed=7, **settings))
        yield style, player


def samples(adapter, every):
    """Positions of a random game, and its last with a move."""
    for game in playout(adapter, seed=3, plies=80):
        if game.result() is not Result.NONE:
            game.undo()
            yield game
            return
        if len(game.history) % every == 0:
            yield game


def choose(adapter, player, game, limits, clock):
    """The move and the reports, checked."""
    reports, before = [], (adapter.format_position(game), game.key, list(game.history))
    move = player.choose(game, limits, clock, reports.append)
    assert (adapter.format_position(game), game.key, game.history) == before
    assert move in (limits.moves or game.moves()), before[0]
    assert [report for report in reports if report.line == 1][-1].pv[0] == move, before[0]
    for report in reports:
        line = game.copy()
        for step in report.pv:
            line.play(step)
    return move, reports


def test_best_is_first_and_random_last(adapter):
    first, *_, last = styles = list(adapter.styles())
    assert (first, last) == ("best", "random")
    assert all(style == style.lower() and " " not in style for style in styles)


def test_every_style_plays_legal_moves_under_every_rule(name):
    for number, adapter in enumerate(variants(name)):
        for _, player in players(adapter):
            for game in samples(adapter, every=40 if number else 10):
                choose(adapter, player, game, SHORT, Clock(0.02, 0.02))


def test_every_style_moves_on_a_stopped_clock(adapter):
    clock = Clock()
    clock.stop()
    for _, player in players(adapter, threads=2, multipv=2):
        for game in samples(adapter, every=15):
            choose(adapter, player, game, Limits(), clock)


def test_every_style_keeps_to_the_moves_offered(adapter):
    for _, player in players(adapter):
        for game in samples(adapter, every=20):
            for moves in (game.moves()[:1], game.moves()[-2:]):
                choose(adapter, player, game, Limits(2, 300, moves=tuple(moves)), Clock(0.02, 0.02))


def test_a_seed_repeats_every_style(adapter):
    def moves(player):
        player.new_game()
        return [choose(adapter, player, game, SHORT, Clock())[0] for game in samples(adapter, every=30)]

    for style, player in players(adapter):
        assert moves(player) == moves(player), style


def test_multipv_lines_come_in_order_with_different_moves(adapter):
    _, player = next(players(adapter, multipv=3))
    _, reports = choose(adapter, player, adapter.start(), Limits(depth=3), Clock())
    lines = reports[-reports[-1].line :]
    assert [report.line for report in lines] == list(range(1, len(lines) + 1))
    assert len({report.pv[0] for report in lines}) == len(lines) == min(3, len(adapter.start().moves()))
    assert all(a.score >= b.score for a, b in pairwise(lines) if a.mate is None and b.mate is None)
