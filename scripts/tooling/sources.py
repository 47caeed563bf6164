"""What the source tree holds: its games, commands and compiled modules. Paths are from the root."""

import runpy
import shutil
import tomllib
from pathlib import Path
from typing import Any

from scripts.tooling.environment import BUILD, ROOT

MOUNTED = ("engines", "protocol", "adapters")  # top-level folders that are imported as parts of `plyworks`
PACKAGES = ("plyworks", *MOUNTED)
FOLDERS = (*PACKAGES, "scripts", "tests")
TREE = BUILD / "tree"  # a copy of those that is laid out as they are imported, for the tools that need that


def text(path: Path) -> str:
    return (ROOT / path).read_text("utf-8")


def settings() -> dict[str, Any]:
    return tomllib.loads(text(Path("pyproject.toml")))


def version() -> str:
    return str(runpy.run_path(str(ROOT / "protocol/__init__.py"))["VERSION"])


def games() -> list[str]:
    return list(runpy.run_path(str(ROOT / "adapters/registry.py"))["GAMES"])


def commands() -> dict[str, str]:
    """Each installed command, with the function that it calls."""
    engines = {f"plyworks-{game}": f"plyworks.adapters.{game}.main:main" for game in games()}
    pbrain = "plyworks.adapters.gomoku.main:pbrain"
    return {**engines, "pbrain-plyworks": pbrain, "plyworks": "plyworks.arena.main:main"}


def commands_of(game: str) -> list[str]:
    return [name for name, call in commands().items() if call.startswith(f"plyworks.adapters.{game}.")]


def files(*folders: str, pattern: str = "*.py") -> list[Path]:
    found = (path for folder in folders for path in (ROOT / folder).rglob(pattern))
    return sorted(path.relative_to(ROOT) for path in found if path.is_file() and path.suffix != ".pyc")


def data_files(*folders: str) -> list[Path]:
    """What pyproject.toml ships beside the modules."""
    patterns = settings()["tool"]["setuptools"]["package-data"]["*"]
    return sorted({path for pattern in patterns for path in files(*folders, pattern=pattern)})


def compiled(*folders: str) -> list[Path]:
    """The modules that import from `cython`."""
    return [path for path in files(*folders) if "\nfrom cython" in "\n" + text(path)]


def imported_as(path: Path) -> Path:
    """A file's place in TREE, and in an install."""
    return "plyworks" / path if path.parts[0] in MOUNTED else path


def module_name(path: Path) -> str:
    return ".".join(imported_as(path).with_suffix("").parts).removesuffix(".__init__")


def mirror() -> dict[Path, Path]:
    """Brings TREE up to date. Gives each of its files with the original."""
    originals = {TREE / imported_as(path): path for path in files(*FOLDERS, pattern="*")}
    for copy in TREE.rglob("*"):
        if copy.is_file() and copy not in originals:
            copy.unlink()
    for copy, path in originals.items():
        if not copy.exists() or copy.stat().st_mtime_ns != (ROOT / path).stat().st_mtime_ns:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / path, copy)
    return originals
