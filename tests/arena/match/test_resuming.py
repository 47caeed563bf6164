"""Resuming loses no game, doubles none, and never mixes two engines unawares."""

import json
import os
import re
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from plyworks.adapters import records
from plyworks.arena.main import main
from plyworks.arena.match import identity
from plyworks.arena.match.journal import Journal
from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.settings import Control, Entrant, Settings
from plyworks.launch import ROOT
from tests.arena.match.runs import FAKE, fake, journal, match
from tests.games import SCALE

RELEASED = Path(__file__).with_name("released")  # folders as the first release wrote them
QUICK = ("--depth", 1, "--opening-plies", 0)
NAMES = ("--name-a", "v2 [“fast”]", "--name-b", "caf\udce9")
PIECES = [*'a "\\[]{}();%\n\r\0\x1a\x85“”é\u2028\ufeff😀\udce9', '[Round "1"]', "\r\n"]
STYLE = Entrant("a", (), "ugi", {}, Control(depth=1))


@pytest.fixture
def run(tmp_path, capsys):
    """Plays a match in `out`, and returns the exit status and all that was printed."""

    def run(*words):
        status = main(["match", *map(str, words), "--out", str(tmp_path / "out")])
        return status, "".join(capsys.readouterr())

    return run


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def copy_of_fake(tmp_path):
    script = Path(shutil.copy(FAKE, tmp_path / "engine.py"))
    return script, shlex.join([sys.executable, "-S", str(script)])


def rebuild(path):
    with path.open("ab") as file:
        file.write(b"# again\n")


@pytest.mark.parametrize("left", [None, b"", b'{"format": "plyw', "header"])
@pytest.mark.parametrize("opponent", ["random", "random -b Colour=red"])
def test_games_that_the_journal_lacks_are_left_alone(left, opponent, run, tmp_path):
    folder = shutil.copytree(RELEASED / "chomp", tmp_path / "out")
    path = folder / "match.jsonl"
    header = path.read_bytes().splitlines(keepends=True)[0]
    path.unlink()
    if left is not None:
        path.write_bytes(header if left == "header" else left)
    before = files(folder)
    status, text = run("chomp", "random", *opponent.split(), "--games", 2, *QUICK)
    assert (status, files(folder)) == (2, before)
    assert "belongs to no match" in text


@pytest.mark.parametrize("game", ["chess", "gomoku", "chomp"])
def test_a_match_of_the_first_release_resumes(game, run, tmp_path):
    folder, name = shutil.copytree(RELEASED / game, tmp_path / "out"), f"games{records.suffix(game)}"
    before = files(folder)
    status, text = run(game, "random", "random", "--nodes", 1, "--max-plies", 8, *NAMES, "--games", 4)
    assert status == 0 and "Resuming after 3 games. They do not record their engines" in text
    assert "v2 [“fast”] against caf?" in text
    after = files(folder)
    assert after.keys() == before.keys()
    assert after["match.jsonl"].startswith(before["match.jsonl"])
    assert after[name] == before[name] + journal(folder)[3]["record"].encode(errors="replace")
    assert [len(entry.get("engines", [])) for entry in journal(folder)] == [0, 0, 0, 2]


def test_what_is_written_is_read_back_and_survives_any_cut(tmp_path):
    random = Random(1)

    def text():
        return "".join(random.choices(PIECES, k=random.randint(1, 9)))

    for number in range(60 * SCALE):
        folder = tmp_path / str(number)
        entrant = replace(STYLE, name=text(), command=(text(),), options={text(): text()})
        settings = Settings("chomp", (entrant, STYLE))
        outcomes = [
            Outcome(
                index, 0.5, "rules", text(), text(), [text()], 3, 0.1, 0.2, text(), [{text(): text()}] * 2
            )
            for index in random.sample(range(9), 4)
        ]
        with Journal(folder, "chomp") as first:
            first.begin(settings)
            for outcome in outcomes:
                first.add(outcome)
        whole = files(folder)
        lines = whole["match.jsonl"].splitlines(keepends=True)
        size = len(whole["match.jsonl"])
        cut = random.choice([size, size - 1, random.randint(len(lines[0] + lines[1]), size)])
        os.truncate(first.path, cut)
        games = whole["games.plw"][: random.choice([None, random.randrange(40)])]
        games += random.choice([b"", b"", b"a note of the user's"])
        first.games_path.write_bytes(games)

        with Journal(folder, "chomp") as second:
            kept = second.begin(settings)
            left = whole["match.jsonl"][: cut + 1].count(b"\n") - 1
            assert list(second.outcomes.values()) == outcomes[:left]
            assert second.games_path.read_bytes().startswith(games) == (kept is None)
            for outcome in outcomes[left:]:
                second.add(outcome)
        assert files(folder) == whole | ({kept.name: games} if kept else {})


def test_each_edit_of_the_games_is_kept(run, tmp_path):
    folder = shutil.copytree(RELEASED / "chomp", tmp_path / "out")
    expected = files(folder)
    for number in (1, 2):
        edited = expected[f"kept-{number}.plw"] = b"{%d}" % number + expected["games.plw"]
        (folder / "games.plw").write_bytes(edited)
        status, text = run("chomp", "random", "random", "--nodes", 1, "--max-plies", 8, *NAMES, "--games", 3)
        assert (status, files(folder)) == (0, expected)
        assert f"kept-{number}.plw" in text


def test_a_changed_script_is_refused_unless_one_insists(run, tmp_path):
    script, command = copy_of_fake(tmp_path)
    words = ("chomp", fake(), command, *QUICK, "--name-b", "new", "-b", f"Log={tmp_path / 'talk'}", "--games")
    assert run(*words, 1)[0] == 0
    script.touch()
    assert run(*words, 2)[0] == 0
    rebuild(script)
    before = files(tmp_path / "out")
    status, text = run(*words, 3)
    assert (status, files(tmp_path / "out")) == (2, before)
    assert f"new is not the engine that played the stored games (changed: file {script})" in text
    assert "Mixed   2 builds of new" in run(*words, 3, "--allow-changed-engines")[1]
    assert match(tmp_path / "out", *words, 4)["builds"] == {"a": 1, "b": 2}


@pytest.mark.parametrize("change", ["open(__file__, 'a').write('#')", "os.remove(__file__)"])
def test_an_engine_that_changes_before_a_restart_stops_the_match(change, run, tmp_path):
    script, command = copy_of_fake(tmp_path)
    script.write_text(script.read_text().replace('"out of cheese"', change))
    status, text = run("chomp", fake(), f"{command} crash", *QUICK, "--games", 4)
    assert (status, len(journal(tmp_path / "out"))) == (2, 1)
    assert f"changed: file {script}" in text


def test_a_changed_network_is_refused(run, tmp_path):
    from scripts.training.train import new_trainer

    network = Path(shutil.copy(ROOT / "engines/chess/network.bin", tmp_path))
    words = ("chess", "best", "random", *QUICK, "--max-plies", 2, "-a", f"EvalFile={network}", "--games")
    assert run(*words, 1)[0] == 0
    network.write_bytes(new_trainer("chess", 32).network())
    status, text = run(*words, 2)
    assert status == 2 and f"(changed: file {network})" in text


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        ("engines/gess/rules.cpython-311-x86_64-linux-gnu.so", {"code"}),
        ("engines/_builds/v3/core/node.cp311-win_amd64.pyd", {"code"}),
        ("adapters/gess/adapter.py", {"code"}),
        ("engines/gess/network.bin", {"network or tables"}),
        ("engines/gess/__pycache__/best.cpython-311.pyc", set()),
        ("engines/chess/network.bin", set()),
        ("arena/main.py", set()),
    ],
)
@pytest.mark.parametrize("program", [None, "../../plyworks-gess", ".venv/bin/plyworks-gess"])
def test_our_engine_is_the_files_of_its_game(name, changed, program, tmp_path, monkeypatch):
    root = tmp_path / "_internal/plyworks"
    (root / name).parent.mkdir(parents=True)
    (root / name).touch()
    entrant = replace(STYLE, command=(os.path.normpath(root / program),) if program else ())
    if not program:
        monkeypatch.setattr(identity, "ROOT", root)
    before = identity.identify("gess", entrant, "Plyworks Gess")
    rebuild(root / name)
    assert (
        dict(identity.identify("gess", entrant, "Plyworks Gess").items() - before.items()).keys() == changed
    )


def test_a_command_is_its_program_and_what_it_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    read, written = ["net", "dialog", "book", "bin/beside"], ["talk", "a.log", "table"]
    Path("bin").mkdir()
    for name in ["bin/engine", *read, *written]:
        Path(name).touch()
    command = ("bin/engine", "--log-file", "talk", "--net=net", "dialog", "a.log", ".", "x" * 999)
    options = {"BookFile": "book", "EvalFile": "beside", "HashFile": "table"}
    entrant = replace(STYLE, command=command, options=options)
    for name in ["bin/engine", *read, *written]:
        before = identity.identify("chomp", entrant, "Other 1")
        rebuild(Path(name))
        assert (identity.identify("chomp", entrant, "Other 1") == before) == (name in written)


def test_the_hint_needs_no_quotes_in_any_shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    words = ["match", "chomp", fake(), fake(), *map(str, QUICK), "--json", "--games"]
    assert main([*words, "1"]) == 0
    hint = re.search(r"resume with (--out [\w/-]+)\n", capsys.readouterr().err)[1]
    assert main([*words, "2", *hint.split()]) == 0
    output, errors = capsys.readouterr()
    assert (json.loads(output)["games"], errors) == (2, "Resuming after 1 games.\n")
