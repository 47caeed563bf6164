from pathlib import Path

import pytest

from plyworks.engines.core.errors import InputError
from plyworks.engines.gomoku import weights
from scripts.tuning import store
from scripts.tuning.play import Plan

np = pytest.importorskip("numpy", reason="fitting needs the train extra")

from scripts.tuning import gomoku  # noqa: E402
from scripts.tuning.samples import searched  # noqa: E402

SHIPPED_ORDER = tuple(np.concatenate(table) for table in weights.PAIRS[2:])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("gomoku") / "games"
    list(store.self_play(path, Plan("gomoku", {}, nodes=300, opening_plies=4, max_plies=20), 3))
    return path


def test_the_features_add_up_to_the_evaluation(path):
    start, checked = gomoku.starting_weights(), 0
    for game, *_ in searched(*store.read(path)):
        total = sum(start[index] * value for index, value in gomoku.features(game).items())
        assert total == pytest.approx(game.static_score(), abs=1)
        checked += 1
    assert checked > 10


def test_the_shipped_weights_are_written_back_as_they_are():
    source = gomoku.weights_source(np.array(gomoku.starting_weights()), SHIPPED_ORDER)
    assert source == Path(weights.__file__).read_text()


def test_learning_makes_the_chosen_moves_likelier(path):
    samples = np.fromiter(gomoku.decisions(path), gomoku.DECISION)

    def surprise(order):
        wishes = [(gomoku.pair_counts() @ order[side])[samples["codes"][:, side]] for side in (0, 1)]
        odds = np.exp(sum(wishes) / gomoku.ORDER_UNITS) * samples["choices"]
        return -np.log(odds[np.arange(len(samples)), samples["cell"]] / odds.sum(1)).mean()

    assert surprise(gomoku.fit_order(samples, steps=10)) < surprise(SHIPPED_ORDER)


def test_other_boards_are_refused(tmp_path):
    list(store.self_play(tmp_path / "games", Plan("gomoku", {"BoardSize": "9"}), 0))
    with pytest.raises(InputError, match="default options"):
        list(gomoku.decisions(tmp_path / "games"))
