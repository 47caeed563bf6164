"""Saving onto a file system that is really full: a small tmpfs, in a mount namespace of its own."""

import shutil
import subprocess
import sys

import pytest

from tests.process import environment

PRIVATE = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-ec"]
MOUNT = 'mount -t tmpfs -o size=48k tmpfs "$PWD"; cd "$PWD"'
SAVE = """
import sys, pathlib
from plyworks.adapters import records
records.save(pathlib.Path("game.plw"), [records.Record("chomp", ["e5"])] * int(sys.argv[1]))
"""


@pytest.fixture
def on_small_disk(tmp_path):
    """Runs a shell script there, with Python as $0."""

    def run(script, *arguments):
        command = [*PRIVATE, f"{MOUNT}; {script}", sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)

    if not shutil.which("unshare") or run("true").returncode:
        pytest.skip("cannot mount a tmpfs")
    return run


def test_a_record_that_does_not_fit_leaves_the_old_file(on_small_disk):
    result = on_small_disk('"$0" -c "$1" 1; cksum *; ! "$0" -c "$1" 2000; cksum *; ls -A', SAVE)
    before, after, listing = result.stdout.splitlines()
    assert (after, listing) == (before, "game.plw")
    assert result.stderr.endswith("cannot save game.plw: No space left on device\n")


def test_a_match_stops_and_resumes_once_there_is_room(on_small_disk):
    match = (
        '"$0" -m plyworks.arena.main match chomp random random --nodes 1 --opening-plies 0 --games 16 --out m'
    )
    count = "grep -c Round m/games.plw; grep -c index m/match.jsonl"
    result = on_small_disk(f"head -c 36k /dev/zero > filler; ! {match}; rm filler; {match} >&2; {count}")
    assert result.stdout.split() == ["16", "16"], result.stderr
    assert "No space left on device" in result.stderr and "Resuming after" in result.stderr
    assert "Traceback" not in result.stderr
