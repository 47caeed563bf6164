import json
from random import Random

import pytest

from plyworks.adapters import records, registry
from plyworks.arena.main import main
from plyworks.arena.suite import epd
from plyworks.arena.suite.judge import Judge
from plyworks.engines.core.errors import InputError
from plyworks.protocol.client import Answer, Info, parse_info
from tests.arena.match.runs import fake
from tests.contract.test_fuzz import mutate

LADDER = "7k/8/8/8/8/8/R7/1R4K1 w - -"  # Ra7 or Rb7, then mate
LINE = "a2a7 h8g8 b1b8"


def problem(game, line):
    return epd.parse(records.Record(game, options=records.rule_options(registry.load(game))), "name", line)


def run(tmp_path, capsys, game, text, *words):
    (tmp_path / "suite").write_text(text, "utf-8-sig", newline="\r\n")
    assert main(["suite", game, str(tmp_path / "suite"), *words]) == 0
    return capsys.readouterr().out


def test_chess(tmp_path, capsys):
    text = f"""# a comment
{LADDER} bm Ra7 Rb7!; id "bm; dm 9";
{LADDER} c0 "am Ra7"; dm 2;
6k1/R7/8/8/8/8/8/1R4K1 b - - bm #-1;
{LADDER} am a2a7 b1b7;
{LADDER} dm 3;"""
    summary = json.loads(run(tmp_path, capsys, "chess", text, "--depth", "8", "--json"))
    results = summary["results"]
    assert [result["solved"] for result in results] == [True, True, True, False, False]
    assert [result["seconds"] is not None for result in results] == [True, True, True, False, False]
    assert (results[0]["id"], results[1]["id"], results[2]["mate"]) == ("bm; dm 9", "line 3", -1)
    assert (summary["false_claims"], results[4]["false_claim"]) == (1, "mate 2, but the file has 3")


@pytest.mark.parametrize(
    ("game", "protocol", "line"),
    [
        ("gomoku", "gomocup", "h8 a1 i8 a3 j8 a5 k8 g8 bm l8; dm 1;"),
        ("checkers", "hub", "B:W6,15,24:B1 bm 1x28; dm 1;"),
        ("chomp", "gtp", "startpos bm e5"),
    ],
)
def test_other_games_and_protocols(game, protocol, line, tmp_path, capsys):
    assert "Solved  1 of 1" in run(tmp_path, capsys, game, line, "--protocol", protocol)


@pytest.mark.parametrize("fault", ["crash", "illegal"])
def test_a_fault_costs_one_position(fault, tmp_path, capsys):
    output = run(tmp_path, capsys, "chomp", "am b2\nam c3", fake(fault), "--depth", "1")
    assert "Solved  0 of 2" in output
    assert "Faults  2: line 1, line 2" in output


def test_the_time_counts_from_the_last_change_of_mind():
    judge = Judge(1, problem("chess", f"{LADDER} bm Ra7;"))
    for seconds, move in enumerate(["a2a7", "a2a3", "a2a7", "a2a7"]):
        judge.hear(Info(score=900, nodes=10 * seconds, pv=[move]), seconds)
    judge.conclude(Answer("a2a7", Info(), 9))
    assert (judge.verdict.solved, judge.verdict.seconds, judge.verdict.nodes) == (True, 2, 20)


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (f"mate 2 pv {LINE}", None),
        ("mate 5 pv a2a7", None),
        ("mate 1 upperbound", None),
        ("mate 1 lowerbound", "the file has 2"),
        ("mate -4", "the file has 2"),
        ("mate 2 pv a2a7 h8h7", "illegal h8h7"),
        ("mate 2 pv a2a7 h8g8 b1b2", "does not end so"),
    ],
)
def test_false_claims(report, words):
    judge = Judge(1, problem("chess", f"{LADDER} dm 2;"))
    judge.hear(parse_info(f"info score {report}", "uci"), 0)
    judge.conclude(Answer("a2a7", parse_info(f"info score mate 2 pv {LINE}", "uci"), 1))
    assert judge.verdict.solved == (words is None)
    assert (words or "") in (judge.verdict.false_claim or "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"\n{LADDER} bm Qa7;", "line 2: bm Qa7: illegal move"),
        (f'{LADDER} id "x";', "no bm, am or dm"),
        (f"{LADDER} dm soon;", "dm takes a number"),
        ("# none", "there is no position"),
    ],
)
def test_bad_files_are_named(text, message, tmp_path, capsys):
    (tmp_path / "suite").write_text(text)
    assert main(["suite", "chess", str(tmp_path / "suite")]) == 2
    assert message in capsys.readouterr().err


def test_any_line_is_refused_or_playable():
    random, accepted = Random(1), 0
    corpus = [f'{LADDER} bm Ra7; hmvc 7; id "a";', f"{LADDER} bm #2;", "e4 e5 am Ke2; dm -3;"]
    assert problem("chess", corpus[0]).start.position.endswith(" 7 1")
    for _ in range(300):
        try:
            read = problem("chess", mutate(random, random.choice(corpus), corpus))
        except InputError:
            continue
        accepted += 1
        assert all(records.parse_move(read.start, move) == move for move in read.best + read.avoid)
    assert accepted
