import runpy
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from plyworks.engines.core.network_file import SCORE_UNIT
from plyworks.engines.gomoku import weights
from scripts.training import gomoku
from scripts.training.fit import Regression, replay
from tests.scripts.test_training import QUICK, stage


def test_the_fit_recovers_the_weights_behind_the_scores_and_leaves_an_unseen_one():
    truth = np.array([0.25, -0.1, 0.01, 0, 0.6])
    rows = np.random.default_rng(1).integers(-1, 2, (500, 5)) * [1, 1, 20, 1, 1]
    regression = Regression(((dict(enumerate(row)), SCORE_UNIT * row @ truth) for row in rows), 6)
    start = np.array([0, 0, 0, 0, 0, 7.0])
    assert regression.fit(start, 0) == pytest.approx([*truth, 7], abs=0.002)
    assert 0 < regression.fit(start, 1000)[4] < 0.1


@pytest.mark.parametrize(
    ("game", "table"), [("gess", "FITTED"), ("pentago", "WEIGHTS"), ("gomoku", "SITUATIONS")]
)
def test_a_fit_that_is_held_to_its_start_writes_the_shipped_weights(game, table, tmp_path):
    stage(tmp_path, *QUICK, game=game)
    assert "held out" in stage(tmp_path, "fit", "--shrink", "1e9", game=game)
    shipped = getattr(import_module(f"plyworks.engines.{game}.weights"), table)
    assert runpy.run_path(tmp_path / "weights.py", {"Weights": dict})[table] == shipped


def test_gomoku_on_another_board(tmp_path):
    stage(tmp_path, *QUICK, "--option", "BoardSize=20", game="gomoku")
    paths, start = sorted(tmp_path.iterdir()), gomoku.RECIPE.linear.start
    for game, _, _ in replay(paths, "gomoku"):
        if not game.threatened:
            total = sum(start[index] * value for index, value in gomoku.features(game).items())
            assert total == pytest.approx(game.static_score(), abs=1)

    def surprise(order):
        for game, move, _ in replay(paths, "gomoku"):
            wishes = sum(
                gomoku.pair_counts()[codes] @ side
                for codes, side in zip(gomoku.codes_of(game), order, strict=True)
            )
            odds = {
                each: np.exp(wishes[gomoku.cells(400)[each]] / gomoku.ORDER_UNITS)
                for each in game.root_moves()
            }
            yield -np.log(odds[move] / sum(odds.values()))

    assert sum(surprise(gomoku.fit_order(replay(paths, "gomoku")).reshape(2, -1))) < sum(
        surprise(gomoku.SHIPPED_ORDER)
    )


def test_gomokus_shipped_weights_are_written_back_as_they_are():
    source = gomoku.weights_source(np.array(gomoku.RECIPE.linear.start), gomoku.SHIPPED_ORDER)
    assert source == Path(weights.__file__).read_text()
