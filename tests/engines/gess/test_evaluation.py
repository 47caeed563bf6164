from random import Random

import pytest

from plyworks.engines.gess.game import Gess
from plyworks.engines.gess.weights import FITTED, GUESSED
from tests.engines.gess.referee import ring, scattered

GAMES = range(100)


def terms(game):
    values = game.features()
    return {name: round(values[2 * i] + values[2 * i + 1]) for i, name in enumerate(FITTED)}


def test_both_tables_list_the_same_terms():
    assert list(FITTED) == list(GUESSED)


def test_the_score_is_the_weighted_sum_of_the_features():
    weights = [weight for pair in FITTED.values() for weight in pair]
    for game in map(scattered, GAMES):
        total = sum(value * weight for value, weight in zip(game.features(), weights, strict=True))
        assert game.linear_score() == pytest.approx(total, abs=1)


def test_colour_and_left_or_right_make_no_difference():
    for game in map(scattered, GAMES):
        black, white = game.stones(False), game.stones(True)
        turned = Gess(*([(x, 19 - y) for x, y in side] for side in (white, black)), 1 - game.turn, game.rule)
        mirrored = Gess(*([(19 - x, y) for x, y in side] for side in (black, white)), game.turn, game.rule)
        assert game.features() == turned.features() == mirrored.features()


def test_the_network_is_the_same_for_both_colours():
    for game in map(scattered, GAMES):
        black, white = game.stones(False), game.stones(True)
        turned = Gess(*([(x, 19 - y) for x, y in side] for side in (white, black)), 1 - game.turn, game.rule)
        assert game.static_score() == turned.static_score()


def test_updated_sums_equal_fresh_ones():
    for seed in range(10):
        game, random = scattered(seed), Random(seed)
        while game.moves() and game.ply < 50:
            assert (
                game.static_score()
                == Gess(game.stones(False), game.stones(True), game.turn, game.rule).static_score()
            )
            game.play(random.choice(game.root_moves()))


def test_terms_count_what_their_names_say():
    extra = terms(Gess(ring(9, 2) | {(1, 9), (9, 4), (9, 5), (14, 15)}, ring(9, 17)))
    expected = {"stones": 4, "edge stones": 1, "lone stones": 2, "far stones": 1, "middle stones": 2}
    expected |= {"file pairs": 2, "inner shield": 1, "outer shield": 1, "open files": -1, "second ring": 0}
    assert {name: extra[name] for name in expected} == expected
    spare = terms(Gess(ring(3, 3) | ring(12, 3), ring(9, 17)))
    assert (spare["second ring"], spare["third ring"], spare["rings apart"]) == (1, 0, 1)
