from random import Random
from statistics import mean

import pytest

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.engines.checkers.game import Checkers
from plyworks.engines.checkers.position import Position
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from tests.engines.checkers.positions import random_position

adapter = ADAPTER()


def score(fen):
    return adapter.parse_position(fen).static_score()


def search(style, game, **limits):
    player, reports = adapter.styles()[style](), []
    player.configure(Settings(hash_mb=1))
    return player.choose(game, Limits(**limits), Clock(), reports.append), reports[-1]


def minimax(game, depth):
    """Material, with captures followed to their end."""
    if not game.moves():
        return -(10**4)
    if depth <= 0 and not game.threatened:
        return game.static_score()
    scores = []
    for move in game.moves():
        game.play(move)
        scores.append(-minimax(game, depth - 1))
        game.undo()
    return max(scores)


def test_material_counts_a_man_as_one_and_a_king_as_two():
    assert search("material", adapter.parse_position("B:W29,30:B1,2,K3"), depth=1)[1].score == 200


def test_material_agrees_with_plain_minimax():
    random = Random(3)
    games = [CheckersRules(random_position(random)) for _ in range(60)]
    compared = [(game, value) for game in games if abs(value := minimax(game, 3)) < 10**4]
    assert len(compared) > 40
    for game, value in compared:
        assert search("material", game, depth=3)[1].score == value, adapter.format_position(game)


@pytest.mark.parametrize("style", ["best", "material"])
def test_a_two_for_one_shot_is_seen(style):
    """After 14-18 23x14, 9x18x25 takes two."""
    move, report = search(style, adapter.parse_position("B:W22,23,28,31,32:B1,5,9,14,15"), depth=3)
    assert adapter.format_move(move) == "14-18" and report.score > 50


def test_the_evaluation_is_the_same_for_both_colours():
    random = Random(4)
    for _ in range(300):
        position = random_position(random)
        sets = (frozenset(33 - s for s in each) for each in (position.white, position.black, position.kings))
        assert (
            Checkers(position).static_score() == Checkers(Position(*sets, 1 - position.turn)).static_score()
        )


def test_updated_sums_equal_fresh_ones():
    random = Random(5)
    for _ in range(30):
        game = Checkers(random_position(random))
        for _ in range(100):
            if game.ply and (not game.moves() or random.random() < 0.3):
                game.undo()
            elif game.moves():
                game.play(random.choice(game.moves()))
            if random.random() < 0.5 and not game.quiet_plies():
                assert game.static_score() == Checkers(game.position()).static_score()


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param(
            "B:W21,23,24,26,28,30,32:B1,3,5,7,10,11,12",
            "B:W21,23,24,26,28,30,32:B5,6,7,8,10,11,12",
            id="back rank",
        ),
        pytest.param("B:W20,24,28,32:B1,3,12,22", "B:W20,24,28,30:B1,3,12,22", id="runaway"),
        pytest.param("B:W13,20,28,30:B1,3,12,K22", "B:W13,20,28,30:B1,3,12,K29", id="trapped king"),
        pytest.param("B:W30,31,32:B1,2,3,7", "B:W22-32:B1-12", id="trading down"),
    ],
)
def test_what_the_evaluation_prefers(better, worse):
    assert score(better) > score(worse)


def test_a_man_is_usually_worth_more_in_the_centre_than_on_the_edge():
    random = Random(6)
    homes = [[frozenset(random.sample(rows, 6)) for rows in (range(1, 9), range(25, 33))] for _ in range(100)]
    centre, edge = (
        mean(
            Checkers(Position(black | {square}, white)).static_score()
            for black, white in homes
            for square in squares
        )
        for squares in ((10, 11, 14, 15), (12, 13))
    )
    assert centre > edge


@pytest.mark.parametrize(("kings", "least"), [(3, 11), (4, 6)])
def test_an_extra_king_wins_beyond_the_tables(kings, least):
    """Of twelve games. Four kings against three win about 70% at this limit, so no single game can tell."""
    random, wins = Random(2), 0
    for _ in range(12):
        black, white = random.sample(range(1, 13), kings), random.sample(range(21, 33), kings - 1)
        game = adapter.parse_position(f"B:WK{',K'.join(map(str, white))}:BK{',K'.join(map(str, black))}")
        player = adapter.styles()["best"]()
        while game.result() is Result.NONE:
            game.play(player.choose(game, Limits(nodes=20_000), Clock(), lambda _: None))
        wins += game.result() is Result.P1_WIN
    assert wins >= least
