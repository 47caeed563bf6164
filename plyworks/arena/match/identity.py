"""Tells one build of an engine from another, so that a result never mixes two unawares."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from plyworks.arena.match.settings import Entrant, Settings
from plyworks.engines.core.errors import InputError
from plyworks.launch import FROZEN, ROOT, engine_command

Identity = dict[str, str]  # each part of an engine, in words, and its digest

INSIST = "--allow-changed-engines"
OUR_PARTS = {"code": (".py", ".so", ".pyd"), "network or tables": (".bin",)}
# Words that mark a flag or an option as naming a file that the engine writes.
OUTPUTS = {"log", "logfile", "debug", "trace", "dump", "out", "output", "hash", "cache", "save"}
OUTPUTS |= {"learn", "learning", "experience"}


def identify(game: str, entrant: Entrant, name: str) -> Identity:
    """Call it where the engine runs. `name` is its answer to `id name`."""
    command = entrant.command or engine_command(game)
    program = Path(shutil.which(command[0]) or command[0])
    identity = {"id name": name}
    if entrant.command or FROZEN:
        identity["program"] = _digest(program)
    for text in _inputs(entrant):
        if path := next(filter(os.path.isfile, (Path(text), program.parent / text)), None):
            identity[f"file {text}"] = _digest(path)
    if not entrant.command:
        identity |= _packages(ROOT, game)
    elif name.startswith("Plyworks"):
        identity |= _packages(_home(program), game)
    return identity


def check(settings: Settings, known: Sequence[Identity], found: Sequence[Identity]) -> None:
    """Raises InputError if an engine is not the one that is known, if one is."""
    for entrant, old, new in zip(settings.entrants, known, found, strict=False):
        if changed := [part for part in old | new if old.get(part) != new.get(part)]:
            raise InputError(
                f"{entrant.name} is not the engine that played the stored games (changed: "
                f"{', '.join(changed)}): restore it, choose another --out, or insist with {INSIST}"
            )


def _inputs(entrant: Entrant) -> Iterator[str]:
    """The arguments and option values that may name a file that the engine reads."""
    named = list(entrant.options.items())
    for before, word in pairwise(entrant.command):
        flag, equals, value = word.partition("=")
        named.append((before if before.startswith("-") and "=" not in before else "", word))
        if equals:
            named.append((flag, value))
    for name, text in named:
        words = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
        if not (words & OUTPUTS or text.lower().endswith(".log")):
            yield text


def _home(program: Path) -> Path:
    """Where a Plyworks engine that is given as a command keeps its packages, if outside its program."""
    folder = program.absolute().parent
    if folder == Path(sys.executable).parent:
        return ROOT
    return folder.parents[1] if folder.parent.name == ".venv" else folder / "_internal/plyworks"


def _packages(root: Path, game: str) -> Identity:
    """What the game's engine is made of. Other games and the arena may change freely."""
    patterns = ["engines/*", "adapters/*", "protocol/**/*", f"adapters/{game}/**/*"]
    patterns += [f"engines/**/{package}/**/*" for package in ("core", game)]  # with each variant's build
    paths = {path.relative_to(root).as_posix(): path for each in patterns for path in root.glob(each)}
    identity = {}
    for part, suffixes in OUR_PARTS.items():
        if files := [(name, _digest(paths[name])) for name in sorted(paths) if name.endswith(suffixes)]:
            identity[part] = hashlib.sha256(ascii(files).encode()).hexdigest()[:16]
    return identity


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return "unreadable"
