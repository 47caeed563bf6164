"""The in-place build, on a tiny checkout that has the real scripts."""

import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from scripts.tooling.environment import COMMANDS, EXE, ROOT
from tests.process import WINE

pytestmark = pytest.mark.skipif(WINE, reason="building on Windows needs MSVC, which Wine lacks")

SUFFIX = EXTENSION_SUFFIXES[0]
MODULE = "from cython.cimports.plyworks.engines.core.{pxd} import VALUE\n\ndef value():\n    return VALUE\n"
OUTER = "from plyworks.engines.core.inner cimport BASE\ncdef enum:\n    VALUE = BASE + 1\n"
TREE = {
    "plyworks/__init__.py": "__path__.append('.')",  # in place of an install
    "engines/core/__init__.py": "",
    "engines/core/inner.pxd": "cdef enum:\n    BASE = 1\n",
    "engines/core/outer.pxd": OUTER,
    "engines/one/__init__.py": "",
    "engines/one/rules.py": MODULE.format(pxd="outer"),
    "engines/two/__init__.py": "",
    "engines/two/rules.py": "from cython import this is not Python\n",
}
# Only the baseline: the tiny core cannot ask the processor what it runs.
BUILD = """
from scripts.tooling import inplace, variants
variants.shipped = lambda: [variants.BASELINE]
inplace.update([{game!r}])
"""


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "scripts/tooling", tmp_path / "scripts/tooling")
    for name in ("scripts/__init__.py", "engines/__init__.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    for name, text in TREE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def start(checkout, code, **env):
    return subprocess.Popen(
        [sys.executable, "-B", "-c", code],
        cwd=checkout,
        env={**os.environ, "PLYWORKS_BUILD": "", **env},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def build(checkout, game="one", **env):
    output, messages = start(checkout, BUILD.format(game=game), **env).communicate()
    assert output == ""
    return messages


def evaluate(checkout, expression, **env):
    code = f"from plyworks.engines.one import rules; print({expression})"
    return "".join(start(checkout, code, **env).communicate()).strip()


def test_the_life_of_an_extension(checkout):
    """One story, since each compilation takes seconds."""
    rivals = [start(checkout, BUILD.format(game="one")) for _ in range(2)]
    assert sorted(rival.communicate()[1].count("Compiling") for rival in rivals) == [0, 1]
    assert evaluate(checkout, "rules.value()") == "2"

    source = checkout / "engines/one/rules.py"
    source.touch()
    assert build(checkout) == ""

    (checkout / "engines/core/inner.pxd").write_text("cdef enum:\n    BASE = 41\n")
    assert "Compiling engines/one/rules.py" in build(checkout)
    assert evaluate(checkout, "rules.value()") == "42"

    second = checkout / "engines/_builds/other/one"
    second.mkdir(parents=True)
    shutil.copy(source.with_suffix(SUFFIX), second)
    assert "_builds" not in evaluate(checkout, "rules.__file__")
    assert "_builds" in evaluate(checkout, "rules.__file__", PLYWORKS_BUILD="other")
    assert "no such build" in evaluate(checkout, "rules.__file__", PLYWORKS_BUILD="absent")

    source.write_text("def value():\n    return 'plain'\n")
    assert build(checkout) == ""
    assert evaluate(checkout, "rules.value()") == "plain"


def test_a_module_that_does_not_compile_is_named(checkout):
    assert "ToolError: engines/two/rules.py did not compile" in build(checkout, "two")


@pytest.mark.skipif(sys.platform != "linux", reason="the advice differs by system")
def test_a_missing_compiler_gets_advice(checkout):
    assert "apt install build-essential" in build(checkout, CC="absent-compiler")


def test_missing_headers_get_advice(checkout):
    code = "import sysconfig; sysconfig.get_path = lambda *_: 'absent'" + BUILD.format(game="one")
    assert "apt install python3-dev" in start(checkout, code).communicate()[1]


def test_a_32_bit_python_is_refused(checkout):
    code = "import sys; sys.maxsize = 2**31 - 1" + BUILD.format(game="one")
    assert "needs a 64-bit Python" in start(checkout, code).communicate()[1]


def script(name, *arguments, lines=""):
    command = [sys.executable, ROOT / "scripts" / name, *arguments]
    return subprocess.run(command, input=lines, capture_output=True, text=True, cwd=ROOT.parent)


@pytest.mark.parametrize("name", ["run", "build", "bundle", "benchmark"])
def test_an_unknown_game_is_refused(name):
    result = script(name, "chesss")
    assert result.returncode == 2
    assert "chesss" in result.stderr
    assert "gomoku" in result.stderr


def test_run_leaves_stdin_and_stdout_to_the_engine():
    lines = script("run", "chess", "--option", "Hash=1", lines="uci\n").stdout.splitlines()
    assert lines[0].startswith("id name")
    assert lines[-1] == "uciok"


def test_run_starts_the_plyworks_command():
    assert "plyworks match" in script("run", "match", "chess", "--help").stdout


def test_the_benchmark_gives_a_ratio_to_a_peer():
    peer = ["--peer", f"stockfish={COMMANDS / 'plyworks-chess'}{EXE}"]
    rows = script("benchmark", "chess", "--only", "perft_six", *peer).stdout.splitlines()
    *_, ours, _, _, name, theirs, ratio = rows[-1].split()
    assert name == "Stockfish"
    assert float(ratio.removesuffix("x")) == pytest.approx(float(ours) / float(theirs), rel=0.1)
