"""Compiles every module that imports from `cython`."""

import os
import re
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
    "binding": False,
}
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0", "-fvisibility=hidden", "-fno-strict-aliasing"]


def compiled_sources() -> list[Path]:
    """All compiled modules, or with PLYWORKS_GAMES set those of the core and the games named."""
    games = os.environ.get("PLYWORKS_GAMES", "").split()
    folders = [Path("engines", name) for name in ["core", *games]] if games else [Path("engines")]
    sources = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return [path for path in sources if re.search(r"^from cython\b", path.read_text("utf-8"), re.MULTILINE)]


extensions = [
    Extension(".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=FLAGS)
    for path in compiled_sources()
]
setup(ext_modules=cythonize(extensions, build_dir="build/c", compiler_directives=DIRECTIVES))
