"""Plays each game by mouse in GoGui, on a virtual screen. The last screenshot stays in the test's folder."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import contextmanager
from random import Random
from time import monotonic, sleep

import pytest

from plyworks.protocol.clicks import Clicker
from plyworks.protocol.gogui import format_vertices, padded_size, parse_vertex
from plyworks.protocol.session import Session
from tests.games import GTP_GAMES, SCALE, load
from tests.process import PATIENCE, command, environment

WIDTH, HEIGHT = 1000, 800
MARGINS = 0.4  # round GoGui's board, in cells
MISSING = [program for program in ("gogui", "Xvfb", "xdotool", "import") if not shutil.which(program)]

pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"not on PATH: {', '.join(MISSING)}")


@contextmanager
def running(*arguments, **popen):
    """GoGui's launcher is a script, so the whole process group is ended."""
    with subprocess.Popen(arguments, start_new_session=True, **popen) as child:
        try:
            yield child
        finally:
            os.killpg(child.pid, signal.SIGTERM)


def wait_for(find, what):
    deadline = monotonic() + PATIENCE
    while not (found := find()):
        assert monotonic() < deadline, f"no {what}"
        sleep(0.2)
    return found


def find_board(env):
    """The left, top and side of the wooden square."""
    pixels = subprocess.check_output(["import", "-window", "root", "-depth", "8", "rgb:-"], env=env)
    is_wood = bytes(red - blue > 40 for red, blue in zip(pixels[::3], pixels[2::3], strict=True))
    runs = [run.span() for run in re.finditer(rb"\x01{150,}", is_wood)]
    if not runs:
        return None
    start, end = runs[0]
    return start % WIDTH, start // WIDTH, end - start


@pytest.fixture
def screen(tmp_path):
    """An environment with its own display, and its own home for GoGui's preferences."""
    options = f"-displayfd 1 -nolisten tcp -screen 0 {WIDTH}x{HEIGHT}x24".split()
    with running("Xvfb", *options, stdout=subprocess.PIPE, text=True) as server:
        java = f"-Duser.home={tmp_path} -Djava.util.prefs.userRoot={tmp_path} -XX:TieredStopAtLevel=1"
        yield environment() | {"DISPLAY": f":{int(server.stdout.readline())}", "JAVA_TOOL_OPTIONS": java}


@pytest.mark.parametrize("game", GTP_GAMES)
def test_a_game_by_mouse(game, screen, tmp_path):
    session, random, log = Session(load(game)), Random(1), tmp_path / "gtp.log"
    clicker, size = Clicker(session), padded_size(session.adapter.cells(session.game))
    engine = shlex.join(command(game)) + ' --option "Move Time=30"'
    clicks = 0

    def next_click():
        pattern = r">> play B (\w+)\n<< = |>> genmove w\n<< = (\w+)"
        return "".join("".join(pair) for pair in re.findall(pattern, log.read_text())[clicks : clicks + 1])

    with log.open("w") as output, running("gogui", "-verbose", "-program", engine, env=screen, stderr=output):
        wait_for(lambda: ">> gogui-rules_board_size" in log.read_text(), "engine")
        sleep(2)
        left, top, side = wait_for(lambda: find_board(screen), "board")
        cell = int(side / (size + MARGINS))
        while not clicker.is_over() and len(session.game.history) < 6 * SCALE:
            if session.game.turn == 0:
                point = random.choice(list(clicker.choices()))
                x = left + side / 2 + (point.column - (size - 1) / 2) * cell
                y = top + side / 2 - (point.row - (size - 1) / 2) * cell
                sleep(0.3)
                subprocess.run(f"xdotool mousemove {x:.0f} {y:.0f} click 1".split(), env=screen, check=True)
                assert wait_for(next_click, "click") == format_vertices([point])
            clicker.click(parse_vertex(wait_for(next_click, "reply")))
            clicks += 1
        sleep(1)
        subprocess.run(["import", "-window", "root", tmp_path / "screen.png"], env=screen, check=True)
    assert "<< ?" not in re.sub(r"<< [?XO.]+\n", "", log.read_text())
