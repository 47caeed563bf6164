import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from plyworks.engines.chess.neural import NeuralChess
from plyworks.engines.core import network_file
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.network import Network
from plyworks.engines.core.network_file import SCORE_UNIT, Shape
from scripts.training.chess import RECIPE
from scripts.training.kernel import learn
from scripts.training.recipe import load_recipe
from scripts.training.samples import SampleWriter, load_samples
from scripts.training.selfplay import SelfPlayer, SelfPlayTask, Step
from scripts.training.train import new_trainer, resume_trainer
from tests.games import load, playout, random_moves
from tests.process import ROOT, command, environment

SHAPE = Shape(768, 32, 8)


def write_samples(path, games, recipe=RECIPE):
    writer = SampleWriter(recipe._replace(is_calm=lambda game: True))
    for game in games:
        if row := writer.row(game):
            writer.add(row, round(game.static_score() * SCORE_UNIT / recipe.scale))
    path.write_bytes(writer.data())
    return load_samples([path], recipe)


def test_the_gradient_is_downhill(tmp_path):
    samples = write_samples(tmp_path / "samples", playout(load("chess"), 1))
    weights = new_trainer(SHAPE).weights
    gradient = np.zeros_like(weights)
    before = learn(weights, gradient, samples, SHAPE)
    for part in np.split(np.arange(len(weights)), SHAPE.offsets()):
        moved = weights.copy()
        moved[part] -= 0.01 * gradient[part] / np.linalg.norm(gradient[part])
        assert learn(moved, np.zeros_like(weights), samples, SHAPE) < before


def test_the_engine_computes_what_was_trained(tmp_path):
    trainer = new_trainer(SHAPE)
    trainer.weights[SHAPE.offsets()[1] :] *= 30
    trainer.weights.clip(-1.9, 1.9, out=trainer.weights)
    (tmp_path / "network").write_bytes(trainer.network())
    network = Network(tmp_path / "network", SHAPE.inputs)
    games = [NeuralChess(game.diagram()._replace(clock=0), network) for game in playout(load("chess"), 2)]
    samples = write_samples(tmp_path / "samples", games)
    assert samples[:, 0].std() > 50
    assert trainer.loss(samples) < (10 / SCORE_UNIT / 4) ** 2  # rounding costs under 10 points


@pytest.mark.parametrize("game", ["checkers", "gess"])
def test_the_trainer_reads_a_shipped_network_as_its_engine_does(game, tmp_path):
    recipe, path = load_recipe(game), ROOT / "engines" / game / "network.bin"
    trainer = new_trainer(network_file.read(path, recipe.inputs)[0], path)
    assert trainer.network() == path.read_bytes()
    played = (each for seed in range(8) for each in playout(load(game), seed, 12))
    games = (each for each in played if abs(each.static_score()) < 4 * recipe.scale)
    samples = write_samples(tmp_path / "samples", games, recipe)
    assert len(samples) > 5 and samples[:, 0].std() > 30
    assert trainer.loss(samples) < (10 / SCORE_UNIT / 4) ** 2


def test_self_play_labels_look_ahead_but_not_past_a_random_move(tmp_path):
    player = SelfPlayer(SelfPlayTask("checkers", 0, 1, 1))
    row, share = player.samples.row(player.game), player.recipe.td_lambda
    player.label([Step(row, 0.5, False), Step(row, 0, True), Step(None, 0, True)], 1.0)
    (tmp_path / "samples").write_bytes(player.samples.data())
    scores = load_samples([tmp_path / "samples"], player.recipe)[:, 0]
    assert np.tanh(scores / SCORE_UNIT / 2) == pytest.approx([share**2, 0.5], abs=0.01)


@pytest.mark.parametrize("game", ["chess", "checkers", "gess"])
def test_self_play_repeats_resumes_and_trains(game, tmp_path):
    words = ("selfplay", "--nodes", "50", "--samples", "100", "--shards", "2")
    assert stage(tmp_path, *words, game=game).count("wrote") == 2
    first, second = sorted(tmp_path.glob("*.bin"))
    data = second.read_bytes()
    second.unlink()
    assert stage(tmp_path, *words, game=game).count("wrote") == 1
    assert second.read_bytes() == data != first.read_bytes()
    assert "epoch 1" in stage(tmp_path, "train", "--width", "32", "--epochs", "1", game=game)


def test_a_damaged_sample_file_is_refused(tmp_path):
    write_samples(tmp_path / "samples", playout(load("chess"), 1, 5))
    data = (tmp_path / "samples").read_bytes()
    for damaged in data[:-1], data[1:], data[:-2] + b"\xff\xff":
        (tmp_path / "samples").write_bytes(damaged)
        with pytest.raises(RecordError):
            load_samples([tmp_path / "samples"], RECIPE)


def stage(folder, *arguments, game="chess"):
    words = [sys.executable, "-m", "scripts.training", game, *arguments, "--folder", str(folder)]
    return subprocess.run(
        words, cwd=ROOT, env=environment(), capture_output=True, text=True, check=True
    ).stdout


def refusal(folder, *arguments, game="chess"):
    """The message of a stage that fails, and changes nothing."""
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(subprocess.CalledProcessError) as failure:
        stage(folder, *arguments, game=game)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert "Traceback" not in failure.value.stderr
    return failure.value.stderr


def test_a_checkpoint_never_overrides_the_start(tmp_path):
    for shard in range(2):
        write_samples(tmp_path / f"samples-{shard:05}.bin", playout(load("chess"), shard, 9))
    start, train = tmp_path / "start", ("train", "--width", "32", "--epochs")
    start.write_bytes(new_trainer(SHAPE).network())
    assert "epoch 1" in stage(tmp_path, *train, "1", "--start", start)
    assert "has finished epoch 1" in refusal(tmp_path, *train, "1", "--rate", "0.1")
    assert "epoch 1" not in stage(tmp_path, *train, "2", "--start", start)
    other = new_trainer(SHAPE)
    other.weights *= 2
    start.write_bytes(other.network())
    assert "not known to have begun from" in refusal(tmp_path, *train, "3", "--start", start)


def test_a_checkpoint_of_the_first_release_resumes(tmp_path):
    state = np.ones((3, SHAPE.weight_count()), np.float32)
    np.savez(tmp_path / "old.npz", version=1, shape=SHAPE, state=state, losses=[[0.5, 0.25]])
    assert resume_trainer(tmp_path / "old.npz", SHAPE).losses == [[0.5, 0.25]]
    with pytest.raises(RecordError, match="drop --start"):
        resume_trainer(tmp_path / "old.npz", SHAPE, ROOT / "engines/chess/network.bin")


def test_a_shard_of_other_settings_is_not_passed_off(tmp_path):
    words = ("selfplay", "--samples", "9", "--shards", "1", "--nodes")
    stage(tmp_path, *words, "20")
    assert "made with nodes 20, not 30" in refusal(tmp_path, *words, "30")
    for shard in range(2):
        (tmp_path / f"games-{shard:05}.txt").write_text("e2e4 e7e5\n")
    label = ("label", "--teacher", shlex.join(command("chess")))
    assert "made with stage selfplay, not label" in refusal(tmp_path, *label)
    assert stage(tmp_path, *label, "--first", "1") == "wrote samples-00001.bin\n"
    assert "limit depth 1, not depth 2" in refusal(tmp_path, *label, "--first", "1", "--limit", "depth 2")


def test_the_pipeline_labels_trains_and_resumes(tmp_path):
    teacher = ("--teacher", shlex.join(command("chess")))
    for shard in range(2):
        (tmp_path / f"games-{shard:05}.txt").write_text(
            " ".join(random_moves(load("chess"), shard, 30)) + "\n"
        )
    assert stage(tmp_path, "play", "--shards", "2", *teacher) == ""
    assert stage(tmp_path, "label", *teacher).count("wrote") == 2
    assert stage(tmp_path, "label", *teacher) == ""
    assert "epoch 2" in stage(tmp_path, "train", "--width", "32", "--epochs", "2")
    resumed = stage(tmp_path, "train", "--width", "32", "--epochs", "3")
    assert "epoch 3" in resumed and "epoch 2" not in resumed
    assert Network(tmp_path / "network.bin", 768).width == 32
    assert Path(tmp_path / "network.png").read_bytes().startswith(b"\x89PNG")


def test_games_are_legal_and_differ(monkeypatch):
    from scripts.training import play

    monkeypatch.setattr(play, "GAMES_A_SHARD", 3)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    lines = play.play_shard(play.PlayTask("chess", 0, command("chess"), "depth 1"))[1].decode().splitlines()
    assert len(set(lines)) == 3
    adapter = load("chess")
    for line in lines:
        game = adapter.start()
        for text in line.split():
            game.play(adapter.parse_move(game, text))
        assert game.ply > 10
