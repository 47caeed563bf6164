"""Compiles the extensions for a wheel. In a checkout, scripts/build compiles them in place."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))

from scripts.tooling import compiler, sources, variants
from scripts.tooling.environment import ToolError


class BuildExtensions(build_ext):  # type: ignore[misc]
    """Runs Cython only when extensions are wanted, not for metadata or an sdist."""

    def run(self) -> None:
        try:
            compiler.check_toolchain()
        except ToolError as error:
            sys.exit(f"error: {error}")
        sources.mirror()
        super().run()

    def build_extension(self, ext: Extension) -> None:
        ext.sources = [compiler.translate(Path(ext.sources[0]))]
        super().build_extension(ext)


compiled = [] if os.environ.get("PLYWORKS_SKIP_COMPILING") else sources.compiled(*sources.PACKAGES)
folders = [path.parent for path in sources.files(*sources.PACKAGES, pattern="__init__.py")]
setup(
    version=sources.version(),
    packages=[sources.module_name(folder) for folder in folders],
    package_dir={sources.module_name(Path(folder)): folder for folder in sources.PACKAGES},
    cmdclass={"build_ext": BuildExtensions},
    entry_points={"console_scripts": [f"{name} = {call}" for name, call in sources.commands().items()]},
    ext_modules=[
        compiler.extension(source, source.as_posix(), variant)
        for variant in variants.shipped()
        for source in compiled
        if variant.covers(source)
    ],
)
