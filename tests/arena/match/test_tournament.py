"""Three engines or more."""

import json
from collections import Counter
from random import Random

import psutil
import pytest

from plyworks.adapters import records
from plyworks.arena.main import main
from plyworks.arena.match.ratings import Sample, rate
from plyworks.arena.match.stats import estimate
from tests.arena.match.runs import fake, is_gone, journal, match, start, wait_for

NAMES = ("--name-a", "x", "--name-b", "y", "--name-c", "z")


def test_a_killed_round_robin_resumes_whole(tmp_path):
    words = ("chomp", fake("slow"), "random", "random", *NAMES, "--nodes", 1, "-j", 2)
    process = start(tmp_path, *words, "--games", 100_000)
    wait_for(lambda: len(journal(tmp_path)) >= 7)
    family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
    process.kill()
    process.communicate(timeout=60)
    wait_for(lambda: all(map(is_gone, family)))
    kept = journal(tmp_path)
    rounds = max(game["index"] for game in kept) // 6 + 2
    summary = match(tmp_path, *words, "--games", 2 * rounds)
    games = sorted(journal(tmp_path), key=lambda game: game["index"])
    assert journal(tmp_path)[: len(kept)] == kept
    assert [game["index"] for game in games] == list(range(6 * rounds))
    assert all(game["opening"] == games[game["index"] // 6 * 6]["opening"] for game in games)
    played = records.load(tmp_path / "games.plw")
    assert Counter(each.players for each in played) == {
        (a, b): rounds for a in "xyz" for b in "xyz" if a != b
    }
    for engine in summary["engines"]:
        own = [each for each in played if engine["name"] in each.players]
        assert engine["points"] == sum(each.result.points(each.players.index(engine["name"])) for each in own)


def test_a_gauntlet_and_its_table(tmp_path, capsys):
    words = ["match", "chomp", fake(), "--gauntlet", fake(), fake("illegal"), *NAMES, "--depth", "1"]
    words += ["--games", "3", "--opening-plies", "0", "--out", str(tmp_path)]
    assert main(words) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[3:7] == [
        "Engine Elo +/- Games Score 1 2 3",
        "1 x +60.2 120.4 6 83.3% . +2 =0 -1 +3 =0 -0",
        "2 y -60.2 120.4 3 33.3% +1 =0 -2 . .",
        "3 z unknown 3 0.0% +0 =0 -3 . .",
    ]
    assert "Faults z: illegal 3" in lines
    assert main([*words, "--json"]) == 0
    assert [(each["a"], each["b"]) for each in json.loads(capsys.readouterr().out)["pairings"]] == [
        ("x", "y"),
        ("x", "z"),
    ]
    words.remove("--gauntlet")
    assert main(words) == 2
    assert "gauntlet was true" in capsys.readouterr().err


def test_ratings_are_ordos():
    """Ordo 1.2.6 with `-a 0 -z 200.24`, on 120 games with these scores."""
    ratings = rate(3, [Sample(0, 1, 40, 28, 1), Sample(0, 2, 40, 35.5, 1), Sample(1, 2, 40, 25.5, 1)])
    assert [round(rating.elo, 2) for rating in ratings.values()] == [160.52, -17.44, -143.09]


def test_two_engines_are_rated_as_in_a_match():
    pairs = [30, 200, 400, 250, 40]
    ratings = rate(2, [Sample(0, 1, 2, halves / 2, times) for halves, times in enumerate(pairs)])
    assert ratings[0].elo - ratings[1].elo == pytest.approx(estimate(pairs).elo)
    assert 2 * ratings[0].error == pytest.approx(estimate(pairs).error, rel=1e-3)


def test_intervals_cover_the_true_ratings():
    random, truth, covered = Random(1), [-150, -20, 50, 120], 0
    for _ in range(150):
        counts = Counter(
            (a, b, sum(random.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for _ in range(2)))
            for b in range(4)
            for a in range(b)
            for _ in range(40)
        )
        ratings = rate(4, [Sample(a, b, 2, points, times) for (a, b, points), times in counts.items()])
        covered += sum(abs(rating.elo - truth[index]) < rating.error for index, rating in ratings.items())
    assert 0.92 < covered / 600 < 0.98


def test_ratings_that_the_games_do_not_bound():
    assert rate(3, [Sample(0, 1, 2, 2, 5), Sample(1, 2, 2, 2, 5), Sample(0, 2, 2, 1, 0)]) == {}
    lopsided = rate(3, [Sample(0, 1, 2, 2, 99_999), Sample(0, 1, 2, 0, 1), Sample(1, 2, 2, 2, 5)])
    assert set(lopsided) == {0, 1}
    assert lopsided[0].elo == pytest.approx(1000, abs=0.01)
