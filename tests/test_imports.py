"""The direction of imports, cimports included, and the libraries that they bring in."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.tooling import sources
from scripts.tooling.environment import ROOT

LAYERS = ("engines", "protocol", "adapters", "arena")
GAMES = sources.games()


def imported(path):
    """Every module that a file may import, at any depth, by either keyword."""
    names = [sources.module_name(pxd) for pxd in sources.cimports(path)]
    for node in ast.walk(ast.parse(sources.text(path))) if path.suffix == ".py" else ():
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = path.parts[: -node.level] if node.level else ()
            names += [".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names]
    return names


def place(module):
    """A module's layer, and its game if it has one."""
    layer, folder, *_ = [*module.split("."), None]
    return LAYERS.index(layer), folder if folder in GAMES else None


def allowed(importer, module):
    if module.partition(".")[0] not in LAYERS:
        return module.partition(".")[0] not in ("scripts", "tests")
    (layer, game), (other_layer, other_game) = place(importer), place(module)
    return other_layer <= layer and (other_game in (None, game) or LAYERS[layer] == "arena")


@pytest.mark.parametrize(
    ("importer", "module", "expected"),
    [
        ("adapters.chess.adapter", "engines.chess.game", True),
        ("engines.chess.game", "engines.core.bits", True),
        ("arena.web.main", "adapters.gess.adapter", True),
        ("engines.core.search", "engines.chess.game", False),
        ("protocol.session", "engines.gess", False),
        ("adapters.grid", "engines.gomoku.game", False),
        ("adapters.gess.adapter", "engines.gomoku.game", False),
        ("engines.chomp.solver", "protocol.option", False),
        ("arena.main", "scripts.tooling", False),
    ],
)
def test_the_rule(importer, module, expected):
    assert allowed(importer, module) == expected


def test_cimports_are_seen_in_both_kinds_of_file():
    assert "engines.core.memory" in imported(Path("engines/core/game.py"))
    assert "engines.core.memory" in imported(Path("engines/core/game.pxd"))


def test_imports_and_cimports_run_one_way():
    paths = [*sources.files(*LAYERS), *sources.files(*LAYERS, pattern="*.pxd")]
    pairs = [(sources.module_name(path), module) for path in paths for module in imported(path)]
    assert [pair for pair in pairs if not allowed(*pair)] == []


def libraries(*folders):
    names = {module.partition(".")[0] for path in sources.files(*folders) for module in imported(path)}
    return names - {*LAYERS, *sys.stdlib_module_names, "cython", "scripts", "tests"}


def test_declared_dependencies_are_those_imported():
    def names(requirements):
        return {re.match(r"[\w-]+", requirement)[0] for requirement in requirements}

    project = sources.settings()["project"]
    required = names(project["dependencies"]) - {"websockets"}  # uvicorn imports it
    optional = names(project["optional-dependencies"]["cluster"])
    assert libraries(*LAYERS) - optional == required


REPORT_MODULES = """
import os, sys
before = set(sys.modules)
def leave(status):
    print(*set(sys.modules) - before, file=sys.stderr, flush=True)
    end(status)
end, os._exit = os._exit, leave
from adapters.{game}.main import main
main()
"""


@pytest.mark.parametrize("game", GAMES)
def test_an_engine_process_loads_no_library_but_chess(game):
    result = subprocess.run(
        [sys.executable, "-c", REPORT_MODULES.format(game=game)],
        input="ugi\nposition startpos\nd\neval\ngo movetime 20\n",
        capture_output=True,
        text=True,
        cwd=ROOT,
        timeout=60,
    )
    assert "bestmove" in result.stdout
    loaded = {name.partition(".")[0] for name in result.stderr.split()}
    assert "engines" in loaded
    foreign = {name for name in loaded - sys.stdlib_module_names if not re.match("_|cython_runtime", name)}
    assert foreign <= {"engines", "protocol", "adapters", *{game} & {"chess"}}
