"""Rules, evaluation and search. Nothing here reads or writes text.

Compiled modules lie beside their sources, built for any processor of the architecture. A second build of
them under `_builds` is imported instead where the processor can run it, or where PLYWORKS_BUILD names it.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec

BUILDS = os.path.join(os.path.dirname(__file__), "_builds")


class BuildFinder:
    """The import hook."""

    def __init__(self, build: str) -> None:
        self.folder = os.path.join(BUILDS, build)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        file = os.path.join(self.folder, *name.split(".")[2:]) + EXTENSION_SUFFIXES[0]
        if not name.startswith(__name__ + ".") or not os.path.isfile(file):
            return None
        spec = ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def best_build() -> str:
    if not os.path.isdir(os.path.join(BUILDS, "v3")):
        return "baseline"
    from plyworks.engines.core.cpu import runs_x86_64_v3

    return "v3" if runs_x86_64_v3() else "baseline"


BUILD = os.environ.get("PLYWORKS_BUILD") or best_build()
if BUILD != "baseline":
    if not os.path.isdir(os.path.join(BUILDS, BUILD)):
        sys.exit(f"error: PLYWORKS_BUILD is {BUILD!r}, but there is no such build here")
    sys.meta_path.insert(0, BuildFinder(BUILD))
