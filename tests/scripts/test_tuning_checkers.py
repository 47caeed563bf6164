import pytest

from adapters.checkers.adapter import ADAPTER
from scripts.tuning import checkers
from tests.games import playout


def test_the_features_give_the_engines_evaluation():
    weights, compared = checkers.starting_weights(), 0
    for game in playout(ADAPTER(), 1):
        if features := checkers.features(game):
            total = sum(weights[index] * value for index, value in features.items())
            assert total == pytest.approx(game.static_score())
            compared += 1
    assert compared > 10
