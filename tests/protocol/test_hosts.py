"""Real match managers. None is packaged for Debian: each is looked for on PATH."""

import json
import re
import shlex
import shutil
import subprocess

import pytest

from plyworks.protocol.gogui import padded_size
from tests.games import GTP_GAMES, SCALE, load
from tests.process import command, environment


def host(program, *arguments, cwd):
    """The output of a host that ends well."""
    path = shutil.which(program) or pytest.skip(f"{program} is not on PATH")
    result = subprocess.run(
        [path, *arguments], cwd=cwd, env=environment(), capture_output=True, text=True, timeout=200 * SCALE
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stdout[-1000:]
    return result.stdout


@pytest.mark.parametrize("game", [*GTP_GAMES, "chess"])
def test_cutegames_finishes_every_game(game, tmp_path):
    program, *arguments = command(game)
    engine = {"path": program, "parameters": " ".join(arguments), "protocol": "UGI"}
    settings = {
        "game": "generic",
        "games": 10 * SCALE,
        "protocol": {"askturn": True, "gameover": "both"},
        "openings": {"path": "openings.txt"},
        "timecontrol": {"type": "nodes", "nodes": 300},
        "options": {"Hash": "1"},
        "pgn": {"enabled": True, "path": "games.pgn"},
        "engines": [engine | {"name": "full"}, engine | {"name": "weak", "options": {"Skill Level": "3"}}],
    }
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    (tmp_path / "openings.txt").write_text("startpos\n")
    traffic = host("cutegames", "--debug", "--settings", "settings.json", cwd=tmp_path)
    assert "bestmove" in traffic and "error" not in traffic
    record = (tmp_path / "games.pgn").read_text()
    assert len(re.findall(r'\[Result "(1-0|0-1|1/2-1/2)"]', record)) == 10 * SCALE
    assert "Adjudicated" not in record


@pytest.mark.parametrize("game", GTP_GAMES)
def test_gogui_twogtp_finishes_every_game(game, tmp_path):
    adapter = load(game)
    engine = shlex.join([*command(game), "--option", "Hash=1"]) + ' --option "Move Time=4"'
    players = ["-black", engine, "-white", f'{engine} --option "Skill Level=3"', "-referee", engine]
    size = padded_size(adapter.cells(adapter.start()))
    match = f"-size {size} -games {2 * SCALE} -maxmoves -1 -alternate -auto -sgffile games"
    host("gogui-twogtp", *players, *match.split(), cwd=tmp_path)
    rows = [line.split("\t") for line in (tmp_path / "games.dat").read_text().splitlines() if line[0] != "#"]
    assert len(rows) == 2 * SCALE
    for _, black, white, referee, *_, error, message in rows:
        assert black == white == referee in ("B+1", "W+1", "0")
        assert (error, message) == ("0", "")


def test_fastchess_finds_chess_compliant(tmp_path):
    program, *arguments = command("chess")
    output = host("fastchess", "--compliance", program, " ".join(arguments), cwd=tmp_path)
    assert "Engine passed all compliance checks" in output
