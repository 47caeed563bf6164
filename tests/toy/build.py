"""Compiles the toy game in place: python -m tests.toy.build"""

from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCE = "tests/toy/rules.py"


def is_fresh():
    built = [path for path in (ROOT / SOURCE).parent.glob("rules.*") if path.suffix in (".so", ".pyd")]
    inputs = [ROOT / SOURCE, *ROOT.glob("engines/core/*.pxd")]
    return built and min(path.stat().st_mtime for path in built) > max(
        path.stat().st_mtime for path in inputs
    )


def build():
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    modules = cythonize(
        [Extension("tests.toy.rules", [SOURCE])], build_dir="build/toy", force=True, quiet=True
    )
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.force = ".", "build/toy", True
    command.ensure_finalized()
    command.run()


if __name__ == "__main__":
    build()
