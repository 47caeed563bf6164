"""The CheckerBoard DLLs, through their API. `scripts/test --windows` builds them and their host."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psutil
import pytest

from plyworks.adapters.checkers.checkerboard.board import format_board
from plyworks.adapters.checkers.notation import format_fen, format_move, parse_fen
from plyworks.engines.checkers.game import Checkers
from plyworks.engines.core.result import Result
from scripts.tooling.bundle import DLLS
from tests.process import PATIENCE

pytestmark = pytest.mark.skipif(not DLLS.exists(), reason="the DLLs are built by scripts/test --windows")

ENGINE = "plyworks-checkers.exe"
INFINITE = 8600000
UNKNOWN = 3


class Host:
    """CheckerBoard's `engines` folder, and a process that has loaded the DLL from it."""

    def __init__(self, folder, bits):
        self.folder, self.bits = folder, bits
        self.dll = Path(shutil.copy(DLLS / f"plyworks{bits}.dll", folder / f"{uuid4().hex}.dll"))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "mbcs"}
        self.child = subprocess.Popen([DLLS / f"host{bits}.exe", self.dll], **pipes)
        assert self.ask("load") == "1"

    def ask(self, line):
        print(line, file=self.child.stdin, flush=True)
        return self.child.stdout.readline().removesuffix("\n")

    def start(self, game, *times):
        """On another thread, as CheckerBoard does."""
        if self.bits == 32 and os.environ.get("PLYWORKS_EMULATED"):
            pytest.skip("qemu mixes up the threads of a 32-bit process")
        self.prepare(game, *times)
        self.ask("start")

    def prepare(self, game, maxtime, info=0, moreinfo=0):
        self.ask(f"prepare {format_board(game.position())} {2 - game.turn} {maxtime} {info} {moreinfo}")

    def finish(self, game):
        """The result that the DLL claims, and the legal move that gives its board, if there is one."""
        result, cells = self.ask("wait").split()
        for move in game.moves():
            after = game.copy()
            after.play(move)
            if format_board(after.position()) == cells:
                return int(result), move
        assert cells == format_board(game.position())
        return int(result), None

    def move(self, game, *times):
        self.prepare(game, *times)
        self.ask("search")
        return self.finish(game)

    def wait_for(self, pattern):
        wait_until(lambda: re.search(pattern, self.ask("status")))

    def engines(self):
        return psutil.Process(self.child.pid).children(recursive=True)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(params=[64, 32])
def bare_host(request, tmp_path):
    import winreg

    folder = tmp_path / "dámes engines"
    folder.mkdir()
    host = Host(folder, request.param)
    with host.child:
        yield host
        host.child.kill()
    with suppress(FileNotFoundError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, rf"Software\Plyworks\CheckerBoard\{host.dll.name}")


@pytest.fixture
def host(bare_host):
    """The installed command is a launcher and its child, as a one-file binary is."""
    shutil.copy(Path(sys.prefix, "Scripts", ENGINE), bare_host.folder)
    return bare_host


def test_a_whole_game_with_an_increment_then_unloading(host):
    assert host.ask("command name").startswith("1 Plyworks ")
    assert host.ask("command about").count("|") == 2
    assert (host.ask("command get gametype"), host.ask("command get book")) == ("1 21", "0 ?")
    game, history = Checkers(), []
    while game.result() is Result.NONE:
        history = history if game.quiet_plies() else [format_fen(game.position())]
        assert host.ask(f"command set gamehist {' '.join(history)}").startswith("1 ")
        _, move = host.move(game, INFINITE, 1 << 2, 300 << 16 | 20)
        assert move is not None and "Error" not in host.ask("status")
        game.play(move)
        history.append(format_move(move))

    engines = host.engines()
    assert engines and host.ask("unload") == "1"
    wait_until(lambda: not any(engine.is_running() for engine in engines))


def test_analysis_is_live_takes_commands_and_ends_at_play_now(host):
    game = Checkers()
    assert host.ask("command set allscores 1").startswith("1 ")
    host.start(game, INFINITE)
    host.wait_for(r"^Black: (\d+-\d+ [+-]\d+[,;] ){7}depth")
    assert host.ask("command set hashsize 8").startswith("1 ")
    assert host.ask("command get hashsize") == "1 8"
    host.ask("playnow")
    result, move = host.finish(game)
    assert result == UNKNOWN and move is not None

    assert host.ask("command set allscores 0").startswith("1 ")
    assert host.move(Checkers(parse_fen("B:W6,15,24:B1")), 0.05)[0] == 1
    assert re.match(r"Black wins in 1 ply, .* pv 1x10x19x28$", host.ask("status"))
    assert "dámes" in host.ask(f"command set dbpath {host.folder.name}")


def test_a_dead_engine_gets_a_message_and_comes_back_with_its_settings(host):
    game = Checkers()
    host.ask("command set hashsize 8")
    host.start(game, INFINITE)
    host.wait_for("depth")
    for engine in host.engines():
        with suppress(psutil.NoSuchProcess):
            engine.kill()
    assert host.finish(game) == (UNKNOWN, None)
    assert "ended unexpectedly" in host.ask("status")
    assert host.move(game, 0.01)[1] is not None
    assert host.ask("command get hashsize") == "1 8"


def test_a_killed_host_leaves_no_engine(bare_host):
    """This engine reads nothing, so it does not see its input end."""
    shutil.copy(DLLS / "host64.exe", bare_host.folder / ENGINE)
    print("command name", file=bare_host.child.stdin, flush=True)
    wait_until(bare_host.engines)
    engines = bare_host.engines()
    bare_host.child.kill()
    wait_until(lambda: not any(engine.is_running() for engine in engines))


def test_a_missing_or_broken_engine_gets_a_message(bare_host):
    assert bare_host.ask("command name").startswith(f"1 {ENGINE} is missing")
    assert bare_host.ask("command get gametype").startswith("0 ")
    assert bare_host.move(Checkers(), 1) == (UNKNOWN, None)
    assert "is missing" in bare_host.ask("status")
    shutil.copy(bare_host.dll, bare_host.folder / ENGINE)
    assert bare_host.move(Checkers(), 1) == (UNKNOWN, None)
    assert "cannot be started" in bare_host.ask("status")


def test_a_hung_engine_gets_a_message(bare_host):
    shutil.copy(DLLS / "host64.exe", bare_host.folder / ENGINE)
    assert bare_host.move(Checkers(), 1) == (UNKNOWN, None)
    assert "stopped answering" in bare_host.ask("status")
    assert "stopped answering" in bare_host.ask("command name")
    wait_until(lambda: not bare_host.engines())
