import json

import pytest

from plyworks.engines.core.errors import RecordError
from scripts.tuning import store
from scripts.tuning.play import Plan

np = pytest.importorskip("numpy", reason="fitting needs the train extra")

from scripts.tuning.__main__ import main  # noqa: E402
from scripts.tuning.fit import Goal, fit  # noqa: E402
from scripts.tuning.samples import Samples, replay  # noqa: E402

PLAN = Plan("gess", {"Rule": "go"}, nodes=300, opening_plies=2, max_plies=16)
PLAY = ["--option", "Rule=go", "--nodes", "300", "--opening-plies", "2", "--max-plies", "16"]


def fill(path, games, plan=PLAN):
    return list(store.self_play(path, plan, games))


def test_an_interrupted_run_resumes_to_the_same_games(tmp_path):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    fill(whole, 4)
    fill(cut, 3)
    cut.write_bytes(cut.read_bytes()[:-20])
    assert fill(cut, 4) == [3, 4]
    assert cut.read_bytes() == whole.read_bytes()
    assert len({tuple(game.moves) for game in store.read(whole)[1]}) == 4


def test_other_files_are_refused_and_left_alone(tmp_path):
    games, notes = tmp_path / "games", tmp_path / "notes"
    fill(games, 1)
    before = games.read_bytes()
    notes.write_text("some notes")
    with pytest.raises(RecordError, match="nodes 300"):
        fill(games, 2, Plan("gess", {}))
    with pytest.raises(RecordError, match="not a self-play file"):
        fill(notes, 1)
    assert (games.read_bytes(), notes.read_text()) == (before, "some notes")
    games.write_bytes(before + b"{}\n")
    with pytest.raises(RecordError, match="line 3"):
        store.read(games)


def test_labels_are_for_the_side_to_move():
    played = store.Played(["c3-c5", "c18-c16", "r3-r5"], [None, -40, 50], "p1win")
    assert list(replay(PLAN, [played], lambda game: [game.turn])) == [([1], 0.0, -40), ([0], 1.0, 50)]


@pytest.mark.parametrize("sparse", [False, True])
def test_the_fit_recovers_the_weights_behind_the_scores(sparse):
    truth = np.array([100, -30, 4, 0, 250])
    rows = np.random.default_rng(1).integers(-1, 2, (500, 5)) * [1, 1, 20, 1, 1]
    features = [{i: value for i, value in enumerate(row) if value} if sparse else list(row) for row in rows]
    samples = Samples(zip(features, [0.5] * 500, rows @ truth, strict=True))
    assert fit(samples, np.zeros(5), Goal(score_share=1, shrink=0)) == pytest.approx(truth, abs=0.5)


def test_results_alone_give_the_odds_and_an_unseen_weight_stays():
    samples = Samples(([1], result, 0) for result in [1, 1, 1, 0] * 10)
    weights = fit(samples, np.array([0.0, 7.0]), Goal(score_share=0, shrink=0))
    assert weights == pytest.approx([400 * np.log(3), 7], abs=0.5)
    assert 0 < fit(samples, np.zeros(1), Goal(score_share=0, shrink=100))[0] < 50


def test_the_commands_work_together(tmp_path, capsys):
    games, module = str(tmp_path / "games"), "scripts.tuning.gess"
    main(["play", "gess", games, "--games", "3", *PLAY])
    main(["fit", f"{module}:features", games, "--start", f"{module}:starting_weights"])
    main(["duel", "gess", f"{module}:fitted", f"{module}:fitted", "--games", "2", *PLAY])
    played, weights, duel = capsys.readouterr().out.splitlines()
    assert played == "3 games"
    assert len(json.loads(weights)) == len(PLAN.adapter().start().features())
    assert duel.startswith("1 of 2")


def test_a_bad_option_is_named(tmp_path):
    with pytest.raises(SystemExit, match="Gess has no option 'Size'"):
        main(["play", "gess", str(tmp_path / "games"), "--option", "Size=3"])
    assert not list(tmp_path.iterdir())
