"""What goes into the sdist, and from there into a wheel."""

import os
import subprocess
import sys
import tarfile
import zipfile

from scripts.tooling import compiler, sources
from scripts.tooling.environment import ROOT


def backend(hook, source, target):
    code = f"import sys, setuptools.build_meta as backend; backend.{hook}(sys.argv[1])"
    env = {**os.environ, "PLYWORKS_SKIP_COMPILING": "1"}
    subprocess.run([sys.executable, "-c", code, target], cwd=source, env=env, check=True, capture_output=True)
    [made] = target.iterdir()
    return made


def test_nothing_is_left_out(tmp_path):
    with tarfile.open(backend("build_sdist", ROOT, tmp_path / "sdist")) as sdist:
        sdist.extractall(tmp_path, filter="data")
    [tree] = tmp_path.glob("plyworks-*")
    inputs = compiler.inputs(sources.compiled(*sources.PACKAGES))
    needed = {path for paths in inputs for path in paths if (ROOT / path).exists()}
    assert "engines/core/bits.pxd" in needed
    assert [path for path in needed if not (tree / path).exists()] == []
    assert list(tree.rglob("*.so")) == []

    with zipfile.ZipFile(backend("build_wheel", tree, tmp_path / "wheel")) as wheel:
        shipped = set(wheel.namelist())
        commands = wheel.read(f"{tree.name}.dist-info/entry_points.txt").decode()
    assert "plyworks-chess = plyworks.adapters.chess.main:main" in commands
    assert {name.partition("/")[0] for name in shipped} == {"plyworks", f"{tree.name}.dist-info"}
    for_builders = (".c", ".pxd", ".pyi", ".pyc", ".so", ".pyd")
    everything = [path for path in sources.files(*sources.PACKAGES, pattern="*") if (ROOT / path).is_file()]
    used = {sources.imported_as(path).as_posix() for path in everything if path.suffix not in for_builders}
    assert {name for name in used - shipped if not name.endswith(".DS_Store")} == set()
    assert {"plyworks/py.typed", "plyworks/__init__.pyi"} <= shipped
