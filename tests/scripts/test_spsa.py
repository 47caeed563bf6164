import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest

from plyworks.engines.core.errors import InputError
from scripts.spsa import Parameter, Tuner, parse_parameter
from scripts.tooling.environment import ROOT
from tests.arena.match.runs import journal


def test_it_finds_the_top_of_a_noisy_hill():
    tuner = Tuner([Parameter("x", 200, 30, 0, 999), Parameter("y", 0, 2, 0, 999)], 3000, 0.01, 1)
    random = Random(1)
    for index in range(6000):
        a, b = (-(((at["x"] - 90) / 120) ** 2) - ((at["y"] - 6) / 8) ** 2 for at in tuner.options(index))
        tuner.learn(SimpleNamespace(index=index, points=random.random() < 1 / (1 + 10 ** (b - a))))
    x, y = tuner.history[-1]
    assert abs(x - 90) < 25
    assert abs(y - 6) < 2


def test_a_rule_that_is_on_stays_on():
    tuner = Tuner([parse_parameter("gomoku", "lmp_base=2:8")], 10, 0.01, 1)
    assert min(each["lmp_base"] for each in tuner.options(0)) == 1


@pytest.mark.parametrize("text", ["rfp_margn", "rfp_margin=-1", "rfp_margin:0", "max_height", "Hash=1"])
def test_bad_parameters(text):
    with pytest.raises(InputError):
        parse_parameter("gomoku", text)


def test_a_run_resumes_from_its_journal(tmp_path):
    def run(parameter="lmp_base=9:8"):
        words = f"gomoku {parameter} --pairs 4 --rate 0.5 --nodes 200 --seed 1 --out".split()
        command = [sys.executable, "-m", "scripts.spsa", *words, tmp_path]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=240)

    whole, games = run(), journal(tmp_path)
    assert whole.stdout.startswith("-a lmp_base="), whole.stderr
    assert any(a["plies"] != b["plies"] for a, b in zip(games[::2], games[1::2], strict=True))
    assert (tmp_path / "spsa.png").read_bytes().startswith(b"\x89PNG")
    assert run().stdout == whole.stdout
    path = tmp_path / "match.jsonl"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:4]))
    assert "Resuming after 3 games" in run().stderr
    assert [game["index"] for game in journal(tmp_path)] == list(range(8))
    assert "holds other parameters" in run("lmp_base=9:2").stderr
