"""Turns a module into C with Cython, and the C into an extension with setuptools."""

import os
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError

from scripts.tooling.environment import ToolError
from scripts.tooling.sources import module_name
from scripts.tooling.variants import BASELINE, DIRECTIVES, Variant

COMPILER_ADVICE = {
    "win32": 'Install Microsoft C++ Build Tools, with the workload "Desktop development with C++"',
    "darwin": "Run: xcode-select --install",
    "linux": "On Debian or Ubuntu: apt install build-essential. On Fedora: dnf install gcc",
}
HEADER_ADVICE = "On Debian or Ubuntu: apt install python3-dev. On Fedora: dnf install python3-devel"


def translate(source: Path, force: bool = False) -> str:
    """Writes the module's C file, and names it. The working directory must be the root."""
    module = Extension(module_name(source), [source.as_posix()])
    [result] = cythonize(
        [module], build_dir="build/c", compiler_directives=DIRECTIVES, force=force, quiet=True
    )
    return str(result.sources[0])


def extension(name: str, c_file: str, variant: Variant) -> Extension:
    return Extension(
        name, [c_file], extra_compile_args=[*variant.compile_flags], extra_link_args=[*variant.link_flags]
    )


def make(module: Extension, folder: Path) -> Path:
    """Compiles and links under `folder`, and names the result."""
    command = Distribution({"ext_modules": [module]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    command.force = True
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(module.name))


def check_toolchain() -> None:
    """Says what to install, where an extension cannot be built at all."""
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise ToolError(f"Python's C headers are missing. {HEADER_ADVICE}")
    with TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <stdlib.h>\nvoid *PyInit_probe(void) { return NULL; }\n")
        try:
            make(extension("probe", os.fspath(probe), BASELINE), Path(folder))
        except (BaseError, CCompilerError, OSError) as error:
            advice = COMPILER_ADVICE.get(sys.platform, "Install gcc or clang")
            raise ToolError(f"no working C compiler was found. {advice}") from error
