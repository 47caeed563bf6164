"""The binaries, as scripts/bundle leaves them in dist/."""

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from threading import Thread

import chess.pgn
import psutil
import pytest
from websockets.sync.client import connect

from scripts.tooling import sources
from scripts.tooling.bundle import DIST, FOLDER, SHORT_MATCH
from scripts.tooling.environment import EXE, ROOT
from tests.process import PATIENCE, WINE

ENGINES = [command for game in sources.games() for command in sources.commands_of(game)]
CHESS = DIST / f"plyworks-chess{EXE}"


@pytest.fixture(scope="module", autouse=True)
def bundled():
    if os.environ.get("PLYWORKS_BUILD") == "sanitize":
        pytest.skip("binaries hold no sanitized build")
    if not WINE:
        subprocess.run([sys.executable, ROOT / "scripts/bundle"], check=True)
    elif not (DIST / "SHA256SUMS").exists():
        pytest.skip("run scripts/bundle --windows first")


@pytest.mark.parametrize("command", ENGINES)
def test_size(command):
    assert (DIST / f"{command}{EXE}").stat().st_size <= (8e6 if command.startswith("pbrain") else 15e6)


def test_checksums():
    listed = dict(line.split()[::-1] for line in (DIST / "SHA256SUMS").read_text().splitlines())
    assert len(listed) > len(ENGINES)
    for name, digest in listed.items():
        assert hashlib.sha256((DIST / name).read_bytes()).hexdigest() == digest


@pytest.mark.parametrize("game", sources.games())
def test_a_binary_searches_as_the_checkout_does(game):
    """It would not if a network, a table or a database were left out."""

    def search(*command):
        lines = "ugi\nsetoption name Seed value 1\nposition startpos\neval\ngo nodes 20000\n"
        output = subprocess.run(command, input=lines, capture_output=True, text=True, cwd=ROOT).stdout
        *_, last_report, best = output.splitlines()
        return re.sub(r" (time|nps) \d+", "", last_report), best

    assert search(DIST / f"plyworks-{game}{EXE}") == search(
        sys.executable, "-m", f"plyworks.adapters.{game}.main"
    )


@pytest.mark.parametrize("delay", [None, 0, 0.02], ids=["searching", "forked", "starting"])
def test_a_killed_binary_leaves_nothing_running(tmp_path, delay):
    if delay is not None and sys.platform != "linux":
        pytest.skip("needs /proc to see the child appear")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0, "start_new_session": True}
    with subprocess.Popen([CHESS], env={**os.environ, "TMPDIR": str(tmp_path)}, **pipes) as launcher:
        launcher.stdin.write(b"uci\ngo depth 99\n")
        if delay is None:
            next(line for line in launcher.stdout if line.startswith(b"info depth 5"))
        else:
            while not subprocess.run(["pgrep", "-P", str(launcher.pid)], capture_output=True).stdout:
                assert launcher.poll() is None
            time.sleep(delay)
        launcher.kill()
        reader = Thread(target=launcher.stdout.read, daemon=True)  # ends when the last writer is gone
        reader.start()
        reader.join(10)
        survived = reader.is_alive()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(launcher.pid, signal.SIGKILL)
    assert not survived
    assert list(tmp_path.iterdir()) == []


if sys.platform == "win32":

    def test_a_launcher_that_its_host_left_suspended_still_ends():
        """Piskvork suspends it during the opponent's turn, and may be closed then."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen([DIST / "pbrain-plyworks64.exe"], **pipes) as launcher:
            try:
                launcher.stdin.write(b"START 15\n")
                assert launcher.stdout.readline() == b"OK\n"
                psutil.Process(launcher.pid).suspend()
                launcher.stdin.close()
                assert launcher.wait(PATIENCE) == 0
            finally:
                launcher.kill()


def test_plyworks_finds_its_engines_wherever_the_archive_is_unpacked(tmp_path):
    archive = max(DIST.glob(f"plyworks-{sources.version()}-*"), key=os.path.getmtime)
    shutil.unpack_archive(archive, tmp_path / "a folder")
    command = [tmp_path / "a folder" / FOLDER.name / f"plyworks{EXE}", *SHORT_MATCH.split()]
    result = subprocess.run(command, env={**os.environ, "PATH": ""}, capture_output=True, cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_the_bundled_plyworks_serves_the_board():
    command = [FOLDER / f"plyworks{EXE}", "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            host = re.search(r"//([^/]+)", server.stdout.readline())[1]
            with closing(HTTPConnection(host, timeout=60)) as connection:
                connection.request("GET", "/js/app.js")
                assert (
                    connection.getresponse().read()
                    == (ROOT / "plyworks/arena/web/static/js/app.js").read_bytes()
                )
                connection.request("GET", "/api/games")
                assert len(json.load(connection.getresponse())) == len(sources.games())
            with connect(f"ws://{host}/api/engines", origin=f"http://{host}", proxy=None) as socket:
                assert socket.ping().wait(60)
        finally:
            server.kill()


def test_the_bundled_plyworks_plays_in_the_terminal(tmp_path):
    command = [FOLDER / f"plyworks{EXE}", "play", "chomp"]
    result = subprocess.run(command, input="a1\ny\n", capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "win" in result.stdout


def test_a_whole_game_in_xboard(tmp_path):
    env = {**os.environ, "PATH": os.pathsep.join([*os.get_exec_path(), "/usr/games"]), "HOME": str(tmp_path)}
    for program in ("xvfb-run", "xboard", "polyglot"):
        if not shutil.which(program, path=env["PATH"]):
            pytest.skip(f"{program} is not installed")
    shutil.copy(CHESS, tmp_path)
    engine = f"./{CHESS.name}"
    command = ["xvfb-run", "-a", "xboard", "-noGUI", "-fcp", engine, "-fUCI", "-scp", engine, "-sUCI"]
    command += ["-mg", "1", "-tc", "5", "-depth", "4", "-xponder", "-xexit", "-soundProgram", ""]
    command += ["-saveSettingsOnExit", "false", "-sgf", "game.pgn"]
    subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, timeout=300)
    with open(tmp_path / "game.pgn") as file:
        game = chess.pgn.read_game(file)
    assert "Plyworks" in game.headers["White"]
    assert game.end().board().result(claim_draw=True) == game.headers["Result"] != "*"
