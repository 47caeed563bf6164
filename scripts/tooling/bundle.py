"""scripts/bundle: makes the binaries, tries each, and writes their checksums."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.tooling import sources
from scripts.tooling.commands import check_games, prepare
from scripts.tooling.environment import BUILD, EXE, ROOT, ToolError, call, locked, say

DIST = ROOT / "dist"
FOLDER = DIST / "plyworks"
DLLS = BUILD / "checkerboard"
# What Windows needs to start any program, and to find a place to unpack one.
BARE_ENVIRONMENT = ("SYSTEMROOT", "TEMP") if sys.platform == "win32" else ()
SHORT_MATCH = "match chomp best random --games 2 -j 2 --nodes 100 --out games"


def main() -> None:
    parser = ArgumentParser(
        description="Writes a one-file binary for each game named to dist/. With none named, it does so "
        "for every game, and adds an archive of one folder that holds them all and the plyworks command."
    )
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--windows", action="store_true", help="on Linux, for Windows: in dist/windows/")
    options = parser.parse_args()
    check_games(parser, options.games, sources.games())
    if options.windows:
        from scripts.tooling import windows

        windows.bundle(options.games)
    else:
        prepare(options.games, groups=["bundle"])
        make(options.games)


def make(named: Sequence[str]) -> None:
    games = [game for game in sources.games() if game in named or not named]
    commands = [command for game in games for command in sources.commands_of(game)]
    with locked("bundle"):
        run_pyinstaller(games, with_folder=not named)
        made = [DIST / f"{command}{EXE}" for command in commands]
        for binary in made:
            try_engine(binary)
        made += add_for_windows_hosts(DIST, games)
        if not named:
            for command in commands:
                try_engine(FOLDER / f"{command}{EXE}")
            try_arena(FOLDER / f"plyworks{EXE}")
            add_for_windows_hosts(FOLDER, games)
            made.append(archive())
        write_checksums()
    for path in made:
        print(f"{path.name}  {path.stat().st_size / 1e6:.1f} MB")


def add_for_windows_hosts(folder: Path, games: Sequence[str]) -> list[Path]:
    """CheckerBoard's DLLs, where mingw has built them, and the name that Gomocup gives a 64-bit entry."""
    copies = {dll: dll.name for dll in DLLS.glob("*.dll") if "checkers" in games}
    if EXE and "gomoku" in games:
        copies[folder / "pbrain-plyworks.exe"] = "pbrain-plyworks64.exe"
    return [Path(shutil.copy(source, folder / name)) for source, name in copies.items()]


def run_pyinstaller(games: Sequence[str], with_folder: bool) -> None:
    """One run for all binaries, which then share its study of the standard library."""
    with locked():
        sources.mirror()
    say(f"Bundling {', '.join(games)}")
    spec = BUILD / "bundle" / "plyworks.spec"
    spec.parent.mkdir(exist_ok=True)
    folder = FOLDER.name if with_folder else None
    spec.write_text(f"from scripts.tooling.freezer import freeze\nfreeze({games!r}, {folder!r})\n")
    options = ["--noconfirm", f"--distpath={DIST}", f"--workpath={spec.parent}"]
    env = {**os.environ, "PYI_LOG_LEVEL": "WARN"}
    call(sys.executable, "-m", "PyInstaller", *options, spec, env=env, failure="PyInstaller failed")


def expect(binary: Path, arguments: Sequence[str], lines: str, pattern: str) -> None:
    """Runs a binary as on a machine without Python: in an empty folder, with an empty environment."""
    with TemporaryDirectory() as folder:
        result = subprocess.run(
            [binary, *arguments],
            input=lines,
            capture_output=True,
            encoding="utf-8",
            cwd=folder,
            env={name: os.environ[name] for name in BARE_ENVIRONMENT},
            timeout=120,
        )
    output = result.stdout + result.stderr
    if result.returncode or re.search("error:|Traceback", output) or not re.search(pattern, output):
        raise ToolError(f"{binary} failed its smoke test, with status {result.returncode}:\n{output}")


def try_engine(binary: Path) -> None:
    if binary.name.startswith("pbrain"):
        expect(binary, [], "START 15\nINFO timeout_turn 50\nTURN 7,7\n", r"(?m)^\d+,\d+$")
    else:
        expect(binary, [], "ugi\nposition startpos\nd\ngo movetime 50\n", r"bestmove (?!0000)")


def try_arena(binary: Path) -> None:
    expect(binary, ["web", "--help"], "", "usage")
    expect(binary, ["play", "--help"], "", "usage")
    expect(binary, SHORT_MATCH.split(), "", "random")


def archive() -> Path:
    shutil.copy(ROOT / "LICENSE", FOLDER)
    name = f"plyworks-{sources.version()}-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(DIST / name), kind, DIST, FOLDER.name))


def write_checksums() -> None:
    """In the form that `sha256sum -c` reads."""
    files = sorted(path for path in DIST.glob("*plyworks*") if path.is_file())
    lines = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files]
    (DIST / "SHA256SUMS").write_text("".join(lines), newline="\n")
