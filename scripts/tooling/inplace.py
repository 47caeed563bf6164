"""Keeps the extensions in the checkout current. A change is judged by content, not by date."""

import compileall
import json
import os
import platform
import shutil
import sys
from collections.abc import Collection, Sequence
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from scripts.tooling import sources, variants
from scripts.tooling.environment import BUILD, ROOT, ToolError, locked, say
from scripts.tooling.variants import Variant

SUFFIX = EXTENSION_SUFFIXES[0]
CACHE = BUILD / "cache"  # every extension built so far, by its fingerprint


def target(source: Path, variant: Variant) -> Path:
    return ROOT / variant.place(source).with_suffix(SUFFIX)


def stamp(source: Path, variant: Variant) -> Path:
    """Lists what the extension was built from, with the fingerprint of that."""
    return BUILD / "stamps" / f"{variant.module(source)}{SUFFIX}.json"


def fingerprint(inputs: Sequence[str], variant: Variant) -> str:
    cython = find_spec("cython")
    assert cython and cython.origin
    settings = [variant, variants.DIRECTIVES, SUFFIX, os.stat(cython.origin).st_mtime]
    settings += [os.environ.get(name) for name in ("CC", "CFLAGS", "LDFLAGS")]
    contents = {path: (ROOT / path).exists() and sources.text(Path(path)) for path in inputs}
    return sha256(repr([settings, contents]).encode()).hexdigest()


def is_current(source: Path, variant: Variant) -> bool:
    if not (target(source, variant).exists() and stamp(source, variant).exists()):
        return False
    inputs, value = json.loads(stamp(source, variant).read_text())
    return bool(value == fingerprint(inputs, variant))


def remove_orphans(compiled: Sequence[Path]) -> None:
    """An extension outlives its source, and would be imported in place of a plain module of that name."""
    every_variant = (variants.BASELINE, variants.V3, variants.SANITIZE)
    expected = {target(source, variant) for source in compiled for variant in every_variant}
    for path in sources.files(*sources.FOLDERS, pattern=f"*{SUFFIX}"):
        if ROOT / path not in expected:
            (ROOT / path).unlink()


def update(
    names: Collection[str] = (), sanitize: bool = False, folders: Sequence[str] = sources.FOLDERS
) -> None:
    """Rebuilds what changed in the core and in the folders with these names; with no names, everywhere."""
    wanted = variants.shipped() + [variants.SANITIZE] * sanitize
    with locked():
        compiled = sources.compiled(*sources.FOLDERS)
        remove_orphans(compiled)
        work: dict[Path, list[Variant]] = {}
        for source in compiled:
            named = not names or source.parts[:2] == ("engines", "core") or set(names) & set(source.parts)
            for variant in wanted if named and source.parts[0] in folders else ():
                if variant.covers(source) and not is_current(source, variant):
                    work.setdefault(source, []).append(variant)
        if work:
            rebuild_all(work)
        for package in sources.PACKAGES:  # as an install would: it halves an engine's start-up
            compileall.compile_dir(ROOT / package, quiet=2)


def rebuild_all(work: dict[Path, list[Variant]]) -> None:
    from concurrent.futures import ProcessPoolExecutor

    from scripts.tooling import compiler

    if sys.platform == "darwin":  # a universal Python would compile for both architectures
        os.environ.setdefault("ARCHFLAGS", f"-arch {platform.machine()}")
    compiler.check_toolchain()
    inputs = compiler.inputs(work)
    jobs = min(len(work), int(os.environ.get("PLYWORKS_JOBS", (os.cpu_count() or 1) // 2)))
    if jobs > 1:
        with ProcessPoolExecutor(jobs) as pool:
            list(pool.map(rebuild, work, inputs, work.values()))
    else:
        list(map(rebuild, work, inputs, work.values()))


def rebuild(source: Path, inputs: list[str], wanted: list[Variant]) -> None:
    """Each extension takes its place in one step, so that an engine never loads half of one."""
    from scripts.tooling import compiler

    c_file = None
    for variant in wanted:
        value = fingerprint(inputs, variant)
        record, place, draft = stamp(source, variant), target(source, variant), BUILD / value
        for folder in (record.parent, place.parent, CACHE):
            folder.mkdir(parents=True, exist_ok=True)
        if not (CACHE / value).exists():
            say(f"Compiling {source.as_posix()} ({variant.name})")
            c_file = c_file or compiler.translate(source)
            compiler.make(compiler.extension(source, c_file, variant), BUILD / variant.name).replace(
                CACHE / value
            )
        record.unlink(missing_ok=True)
        try:
            shutil.copy(CACHE / value, draft)
            draft.replace(place)
        except PermissionError as error:
            raise ToolError(f"{error}. Is an engine from this checkout still running?") from None
        record.write_text(json.dumps([inputs, value]))
