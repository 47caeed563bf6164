from collections import Counter
from random import Random

import pytest

from plyworks.adapters.gess.notation import format_move
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings, random_opening
from plyworks.engines.core.result import Result
from plyworks.engines.gess.best import Best
from plyworks.engines.gess.coordinates import move_ends
from plyworks.engines.gess.game import Gess
from plyworks.engines.gess.naive import Naive
from tests.engines.gess import referee
from tests.engines.gess.referee import ring, scattered, sides
from tests.games import load

HOME, AWAY = ring(2, 2), ring(16, 17)


def choose(player, game, seed=1, **limits):
    reports = []
    player.configure(Settings(hash_mb=1, seed=seed))
    player.choose(game, Limits(**limits), Clock(), reports.append)
    return reports[-1]


@pytest.mark.parametrize(
    ("black", "white", "reason"),
    [
        (HOME | {(16, 8), (16, 9)}, AWAY, "Step 1: the move wins at once."),
        (HOME | {(16, 8), (16, 9)}, AWAY | ring(8, 17), "Step 1: the move destroys an enemy ring."),
        (HOME | ring(10, 3) - {(11, 4)} | {(13, 6)}, AWAY, "Step 1: the move makes a ring."),
        (
            HOME | {(10, 5)},
            AWAY | {(10, 8)},
            "Step 2: the move wins 1 stone and allows no win in reply, for 10 points.",
        ),
        (
            HOME | {(16, 10)},
            AWAY,
            "Step 2: the move threatens to win, attacks 1 enemy ring "
            "and allows no win in reply, for 50 points.",
        ),
        (
            HOME,
            AWAY,
            "Step 3: the move is a random even one that allows no win in reply.",
        ),
    ],
)
def test_naive_takes_the_first_step_that_yields_a_move(black, white, reason):
    assert choose(Naive(), Gess(black, white)).reason == reason


def test_naive_parries_when_a_move_that_keeps_its_rings_does():
    steps = Counter()
    for game in map(scattered, range(400)):
        if game.threatened:
            report = choose(Naive(), game)
            step = report.reason[5]
            steps[step] += 1
            rings = len(game.rings(game.turn == 1))
            safe = [m for m in game.moves() if game.effect(m)[1] >= rings and game.look_ahead(m)[0]]
            assert step == "1" or (not safe if step == "5" else report.pv[0] in safe)
    assert steps["4"] and steps["5"]


def test_best_wins_at_once_where_it_can():
    games = [game for game in map(scattered, range(60)) if game.winning_moves()]
    assert games
    for game in games:
        report = choose(Best(), game, depth=2)
        assert report.mate == 1
        assert move_ends(report.pv[0]) in referee.wins(*sides(game), game.rule)


def test_wins_in_three_plies_leave_no_way_out():
    proved = 0
    for game in map(scattered, range(150)):
        report = choose(Best(), game, nodes=3000)
        if report.mate == 3:
            proved += 1
            game.play(report.pv[0])
            escapes = [m for m in game.moves() if not game.loses_last_ring(m) and game.look_ahead(m)[0]]
            assert list(map(format_move, escapes)) == []
    assert proved >= 3


def test_best_beats_naive():
    points = 0
    for number in range(4):
        game, players, side = load("gess").start(), [Best(), Naive()], number % 2
        random_opening(game, 2, Random(number // 2))
        for player in players:
            player.configure(Settings(hash_mb=2, seed=1))
        while game.result() is Result.NONE and game.ply < 400:
            game.play(players[game.turn ^ side].choose(game, Limits(nodes=5000), Clock(), lambda _: None))
        points += game.result() is not Result.NONE and game.result().points(side)
    assert points >= 3
