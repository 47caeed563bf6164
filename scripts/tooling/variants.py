"""The ways in which a module is compiled. The hook in engines/__init__.py chooses among them."""

import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from scripts.tooling.sources import module_name

MSVC = sys.platform == "win32"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
    "binding": False,
}
# Signed chars and unfused arithmetic make a search visit the same nodes on every processor.
PORTABLE = ("-fno-strict-aliasing", "-fsigned-char", "-ffp-contract=off")
FAST = ("/O2", "/GS-") if MSVC else ("-O3", "-g0", "-fvisibility=hidden", "-fno-math-errno", *PORTABLE)
TRAINING = () if MSVC else ("-ffp-contract=fast", "-funroll-loops")  # it need not agree between machines
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
CPU_PROBE = Path("engines/core/cpu.py")  # runs before a variant is chosen


class Variant(NamedTuple):
    name: str
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...] = ()

    def covers(self, source: Path) -> bool:
        return self == BASELINE or (source.parts[0] == "engines" and source != CPU_PROBE)

    def place(self, source: Path) -> Path:
        """Where the result goes: the baseline beside its source, another in a tree of its own."""
        return source if self == BASELINE else Path("engines", "_builds", self.name, *source.parts[1:])

    def module(self, source: Path) -> str:
        return module_name(self.place(source))


BASELINE = Variant("baseline", FAST)
V3 = Variant("v3", (*FAST, "/arch:AVX2" if MSVC else "-march=x86-64-v3"))
SANITIZE = Variant(
    "sanitize", ("-O1", "-g", "-fno-omit-frame-pointer", "-fno-wrapv", *PORTABLE, *SANITIZERS), SANITIZERS
)


def shipped() -> list[Variant]:
    """The variants that go into a wheel or a binary for this platform."""
    return [BASELINE, V3] if sysconfig.get_platform().endswith(("x86_64", "amd64")) else [BASELINE]
