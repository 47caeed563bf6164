"""Keeps the extensions in the checkout current. A change is judged by content, not by date."""

import compileall
import os
import platform
import sys
from collections.abc import Collection, Sequence
from contextlib import chdir
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from scripts.tooling import sources, variants
from scripts.tooling.environment import BUILD, ROOT, ToolError, locked, say
from scripts.tooling.variants import Variant

SUFFIX = EXTENSION_SUFFIXES[0]
FOLDERS = (*sources.PACKAGES, "scripts", "tests")


def target(source: Path, variant: Variant) -> Path:
    return ROOT / (variant.module(source).replace(".", "/") + SUFFIX)


def stamp(source: Path, variant: Variant) -> Path:
    """Holds the fingerprint of what the extension was built from."""
    return BUILD / "stamps" / (variant.module(source) + SUFFIX + ".txt")


def fingerprint(source: Path, variant: Variant) -> str:
    cython = find_spec("cython")
    assert cython and cython.origin
    settings = [variant, variants.DIRECTIVES, os.stat(cython.origin).st_mtime]
    settings += [os.environ.get(name) for name in ("CC", "CFLAGS", "LDFLAGS")]
    return sha256(repr([settings, *map(sources.text, sources.inputs(source))]).encode()).hexdigest()


def is_current(source: Path, variant: Variant) -> bool:
    record = stamp(source, variant)
    built = target(source, variant).exists() and record.exists()
    return built and record.read_text() == fingerprint(source, variant)


def remove_orphans(compiled: Sequence[Path]) -> None:
    """An extension outlives its source, and would be imported in place of a plain module of that name."""
    every_variant = (variants.BASELINE, variants.V3, variants.SANITIZE)
    expected = {target(source, variant) for source in compiled for variant in every_variant}
    for path in sources.files(*FOLDERS, pattern=f"*{SUFFIX}"):
        if ROOT / path not in expected:
            (ROOT / path).unlink()


def update(names: Collection[str] = (), sanitize: bool = False, folders: Sequence[str] = FOLDERS) -> None:
    """Rebuilds what changed in the core and in the folders with these names; with no names, everywhere."""
    wanted = variants.shipped() + [variants.SANITIZE] * sanitize
    with locked():
        compiled = sources.compiled(*FOLDERS)
        remove_orphans(compiled)
        work: dict[Path, dict[Variant, str]] = {}
        for source in compiled:
            named = not names or source.parts[:2] == ("engines", "core") or set(names) & set(source.parts)
            for variant in wanted if named and source.parts[0] in folders else ():
                if variant.covers(source) and not is_current(source, variant):
                    work.setdefault(source, {})[variant] = fingerprint(source, variant)
        if work:
            with chdir(ROOT):
                rebuild_all(work)
        for package in sources.PACKAGES:  # as an install would: it halves an engine's start-up
            compileall.compile_dir(ROOT / package, quiet=2)


def rebuild_all(work: dict[Path, dict[Variant, str]]) -> None:
    from concurrent.futures import ProcessPoolExecutor

    from scripts.tooling.compiler import check_toolchain

    if sys.platform == "darwin":  # a universal Python would compile for both architectures
        os.environ.setdefault("ARCHFLAGS", f"-arch {platform.machine()}")
    check_toolchain()
    jobs = min(len(work), int(os.environ.get("PLYWORKS_JOBS", (os.cpu_count() or 1) // 2)))
    if jobs > 1:
        with ProcessPoolExecutor(jobs) as pool:
            list(pool.map(rebuild, work, work.values()))
    else:
        for source, fingerprints in work.items():
            rebuild(source, fingerprints)


def rebuild(source: Path, fingerprints: dict[Variant, str]) -> None:
    """Each extension takes its place in one step, so that an engine never loads half of one."""
    from contextlib import redirect_stdout

    from Cython.Compiler.Errors import CompileError
    from setuptools.errors import CCompilerError

    from scripts.tooling import compiler

    say(f"Compiling {source.as_posix()}")
    try:
        with redirect_stdout(sys.stderr):
            c_file = compiler.translate(source, force=True)
            for variant, value in fingerprints.items():
                module = compiler.extension(variant.module(source), c_file, variant)
                result = compiler.make(module, Path("build", variant.name))
                record, place = stamp(source, variant), target(source, variant)
                for folder in (record.parent, place.parent):
                    folder.mkdir(parents=True, exist_ok=True)
                record.unlink(missing_ok=True)
                result.replace(place)
                record.write_text(value)
    except (CompileError, CCompilerError):
        raise ToolError(f"{source.as_posix()} did not compile") from None
    except PermissionError as error:
        raise ToolError(f"{error}. Is an engine from this checkout still running?") from None
