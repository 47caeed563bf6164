"""Turns a module into C with Cython, and the C into an extension with setuptools."""

import os
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build.Dependencies import DependencyTree, cythonize
from Cython.Compiler.Errors import CompileError
from Cython.Compiler.Main import CompilationOptions, Context, default_options
from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError

from scripts.tooling import sources
from scripts.tooling.environment import ToolError
from scripts.tooling.sources import TREE
from scripts.tooling.variants import BASELINE, DIRECTIVES, TRAINING, Variant

COMPILER_ADVICE = {
    "win32": 'Install Microsoft C++ Build Tools, with the workload "Desktop development with C++"',
    "darwin": "Run: xcode-select --install",
    "linux": "On Debian or Ubuntu: apt install build-essential. On Fedora: dnf install gcc",
}
HEADER_ADVICE = "On Debian or Ubuntu: apt install python3-dev. On Fedora: dnf install python3-devel"


def inputs(modules: Iterable[Path]) -> list[list[str]]:
    """The project's files that go into each module, or would. It also readies the tree for `translate`."""
    originals = sources.mirror()
    with chdir(TREE):
        tree = DependencyTree(
            Context([str(TREE)], DIRECTIVES, options=CompilationOptions(default_options)), True
        )
        needed = {
            source: tree.all_dependencies(str(TREE / sources.imported_as(source))) for source in modules
        }
    return [
        sorted(
            {originals[TREE / path].as_posix() for path in paths if TREE / path in originals}
            | {source.with_suffix(".pxd").as_posix()}
        )
        for source, paths in needed.items()
    ]


def translate(source: Path) -> str:
    """Writes the module's C file, from its copy in the tree, and names it."""
    module = Extension(sources.module_name(source), [sources.imported_as(source).as_posix()])
    try:
        with chdir(TREE), redirect_stdout(sys.stderr):
            [result] = cythonize(
                [module], build_dir="../c", compiler_directives=DIRECTIVES, force=True, quiet=True
            )
    except CompileError:
        raise ToolError(f"{source.as_posix()} did not compile") from None
    return os.path.relpath(TREE / str(result.sources[0]))


def extension(source: Path, c_file: str, variant: Variant) -> Extension:
    flags, link_flags = [*variant.compile_flags], [*variant.link_flags]
    flags += TRAINING if source.parts[0] == "scripts" else ()
    return Extension(variant.module(source), [c_file], extra_compile_args=flags, extra_link_args=link_flags)


def make(module: Extension, folder: Path) -> Path:
    """Compiles and links under `folder`, and names the result."""
    command = Distribution({"ext_modules": [module]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    command.force = True
    command.ensure_finalized()
    try:
        with redirect_stdout(sys.stderr):
            command.run()
    except (BaseError, CCompilerError, OSError) as error:
        raise ToolError(f"{module.name} did not compile: {error}") from None
    return Path(command.get_ext_fullpath(module.name))


def check_toolchain() -> None:
    """Says what to install, where an extension cannot be built at all."""
    if sys.maxsize < 2**32:
        raise ToolError("Plyworks needs a 64-bit Python on a 64-bit system, and this Python is 32-bit")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise ToolError(f"Python's C headers are missing. {HEADER_ADVICE}")
    with TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <stdlib.h>\nvoid *PyInit_probe(void) { return NULL; }\n")
        try:
            make(extension(Path("probe"), os.fspath(probe), BASELINE), Path(folder))
        except ToolError as error:
            advice = COMPILER_ADVICE.get(sys.platform, "Install gcc or clang")
            raise ToolError(f"no working C compiler was found. {advice}") from error
