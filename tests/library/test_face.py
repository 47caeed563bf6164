"""The package as its users meet it: the manual, the types, and the cost of importing it."""

import ast
import doctest
import shutil
import subprocess
import sys
import venv

import pytest

import plyworks
from scripts.tooling import sources
from scripts.tooling.environment import EXE, ROOT

MANUAL = ROOT / "docs/library.md"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_importing_loads_nothing_else():
    code = "import sys; before = set(sys.modules); import plyworks; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["plyworks"]


def test_the_stub_lists_the_same_names():
    nodes = ast.parse((ROOT / "plyworks/__init__.pyi").read_text()).body
    homes = {
        name.name: node.module for node in nodes if isinstance(node, ast.ImportFrom) for name in node.names
    }
    assert homes == {name: f"plyworks.{module}" for name, module in plyworks._HOMES.items()}
    assert sorted(ast.literal_eval(nodes[-1].value)) == sorted(plyworks.__all__)
    assert all(getattr(plyworks, name) for name in plyworks.__all__)


def test_a_user_without_cython_gets_exact_types(tmp_path):
    """The manual's examples pass with no expression of type Any, and two mistakes are caught."""
    pytest.importorskip("mypy", reason="mypy is not installed: scripts/check installs it")
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / ("Scripts" if EXE else "bin") / f"python{EXE}"
    code = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = tmp_path / subprocess.check_output([python, "-c", code], text=True).strip()
    for path in (
        path
        for kind in ("*.py", "*.pyi", "py.typed")
        for path in sources.files(*sources.PACKAGES, pattern=kind)
    ):
        (copy := packages / sources.imported_as(path)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, copy)
    examples = "".join(
        each.source for each in doctest.DocTestParser().get_examples(MANUAL.read_text("utf-8"))
    )
    (tmp_path / "user.py").write_text(f"{examples}board.push(1)\nplyworks.Bored\n")
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--disallow-any-expr",
        f"--python-executable={python}",
        "user.py",
    ]
    lines = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.splitlines()
    last = examples.count("\n")
    assert {line.split(": ")[0] for line in lines[:-1]} == {f"user.py:{last + 1}", f"user.py:{last + 2}"}, (
        lines
    )
