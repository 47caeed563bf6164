"""Runs `plyworks match` as a user would."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil

from plyworks.launch import environment

FAKE = Path(__file__).parents[2] / "fake_engine.py"


def fake_command(fault="none"):
    return [sys.executable, "-S", str(FAKE), fault]


def fake(fault="none"):
    return shlex.join(fake_command(fault))


def start(folder, *words, **popen):
    command = [
        sys.executable,
        "-m",
        "plyworks.arena.main",
        "match",
        *map(str, words),
        "--out",
        str(folder),
        "--json",
    ]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, env=environment(), **popen)


def finish(process):
    output, errors = process.communicate(timeout=240)
    assert process.returncode == 0, errors
    assert "Traceback" not in errors
    return json.loads(output)


def match(folder, *words):
    return finish(start(folder, *words))


def journal(folder):
    """The whole lines that hold games."""
    path = folder / "match.jsonl"
    return [json.loads(line) for line in path.read_text().split("\n")[1:-1]] if path.exists() else []


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
