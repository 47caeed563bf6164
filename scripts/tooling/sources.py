"""What the source tree holds: its games, commands and compiled modules."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from scripts.tooling.environment import ROOT

PACKAGES = ("engines", "protocol", "adapters", "arena")
COMPILED = re.compile(r"^(?:from|import) cython\b", re.MULTILINE)
CIMPORT = re.compile(  # in a .py: from cython.cimports.A import B; in a .pxd: from A cimport B, cimport A
    r"^\s*(?:(?:from|import) cython\.cimports\.|from (?=\S+ cimport)|cimport )([\w.]+)"
    r"(?: c?import (\([^)]*\)|.*))?",
    re.MULTILINE,
)


@cache
def text(path: Path) -> str:
    """A file, by its path from the root, as all paths here are."""
    return (ROOT / path).read_text("utf-8")


def settings() -> dict[str, Any]:
    return tomllib.loads(text(Path("pyproject.toml")))


def version() -> str:
    return text(Path("protocol/__init__.py")).partition('VERSION = "')[2].partition('"')[0]


def games() -> list[str]:
    """The registry's games. It cannot be imported before the core is compiled."""
    listed = text(Path("adapters/registry.py")).partition("GAMES = (")[2].partition(")")[0]
    return re.findall(r"\w+", listed)


def commands() -> dict[str, str]:
    """Each installed command, with the function that it calls."""
    engines = {f"plyworks-{game}": f"adapters.{game}.main:main" for game in games()}
    return {**engines, "pbrain-plyworks": "adapters.gomoku.main:pbrain", "plyworks": "arena.main:main"}


def commands_of(game: str) -> list[str]:
    return [name for name, call in commands().items() if call.startswith(f"adapters.{game}.")]


def files(*folders: str, pattern: str = "*.py") -> list[Path]:
    return sorted(path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob(pattern))


def data_files(*folders: str) -> list[Path]:
    """What pyproject.toml ships beside the modules."""
    patterns = settings()["tool"]["setuptools"]["package-data"]["*"]
    found = {path for pattern in patterns for path in files(*folders, pattern=pattern)}
    return sorted(path for path in found if (ROOT / path).is_file())


def module_name(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def compiled(*folders: str) -> list[Path]:
    """The modules that import from `cython`."""
    return [path for path in files(*folders) if COMPILED.search(text(path))]


@cache
def cimports(path: Path) -> list[Path]:
    """The project's .pxd files that a .py or .pxd file names."""
    found: list[Path] = []
    for module, names in CIMPORT.findall(text(path)):
        stem = Path(*module.split("."))
        found += [stem / name for name in re.findall(r"\w+", names)] if (ROOT / stem).is_dir() else [stem]
    return [pxd for stem in found if (ROOT / (pxd := stem.with_suffix(".pxd"))).exists()]


def inputs(source: Path) -> list[Path]:
    """Every file of the project that goes into a compiled module."""
    found = [path for path in (source, source.with_suffix(".pxd")) if (ROOT / path).exists()]
    for path in found:  # grows on the way
        found.extend(pxd for pxd in cimports(path) if pxd not in found)
    return found
