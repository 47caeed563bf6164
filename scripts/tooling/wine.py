"""Wine, mingw and a Windows Python, unpacked in one folder of a Debian machine. Nothing is installed."""

import os
import platform
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen

from scripts.tooling.environment import BUILD, ToolError, call, say

HOME = Path(os.environ.get("PLYWORKS_WINE") or BUILD / "wine").resolve()
HOST, GUEST = HOME / "host", HOME / "guest"  # Debian's packages: for this processor, and for x86
LOADERS = GUEST / "usr/lib/wine"
DRIVE = HOME / "prefix/drive_c"
PYTHON_HOME = DRIVE / "python"
VERSION = "3.11"  # of Python: later ones make calls that Wine 8 lacks
EMULATED = platform.machine() != "x86_64"
ENVIRONMENT = {
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    "WINEPATH": r"C:\python;C:\python\Scripts;C:\python\Library\bin",
    # Wine's own C runtime gives the wrong error for a locked file. The rest would ask to download.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",
    "PLYWORKS_EMULATED": "1" * EMULATED,  # for the tests
    "PLYWORKS_SKIP_COMPILING": "1",  # Wine has no compiler
}


def once(name: str, step: Callable[[], object], settings: object = "") -> None:
    """Takes a step, unless it has been finished with these settings."""
    record = HOME / f"{name}.done"
    if not record.exists() or record.read_text() != str(settings):
        say(f"Setting up {name} in {HOME}")
        HOME.mkdir(parents=True, exist_ok=True)
        step()
        record.write_text(str(settings))


def set_up() -> None:
    if missing := [name for name in ("apt-get", "dpkg", "micromamba") if not shutil.which(name)]:
        raise ToolError(f"--windows needs Debian and micromamba, and {missing[0]} is not on PATH")
    tools = ["gcc-mingw-w64-x86-64-win32", "gcc-mingw-w64-i686-win32", *["qemu-user-static"] * EMULATED]
    once("mingw", lambda: unpack(tools, HOST))
    once("wine64", lambda: unpack(["wine64", "wine"], GUEST, "amd64"))
    once("wine32", lambda: unpack(["wine32"], GUEST, "i386"))  # for the 32-bit DLL's tests
    write_wrappers()
    once("python", fetch_python)
    once("prefix", boot)


def unpack(packages: Sequence[str], folder: Path, arch: str = "") -> None:
    """With all their dependencies, from the sources that apt is set to use."""
    state = HOME / "apt"
    for part in ("lists", "archives"):
        (state / part / "partial").mkdir(parents=True, exist_ok=True)
    options = [f"Dir::State::Lists={state}/lists", f"Dir::Cache={state}", "Dir::State::Status=/dev/null"]
    options += ["Debug::NoLocking=1", *(f"APT::Architecture{s}={arch}" for s in ("", "s") if arch)]
    apt = ["apt-get", "-qq", "--no-install-recommends", *(f"--option={option}" for option in options)]
    call(*apt, "update", failure="apt-get could not list the packages")
    call(*apt, "install", "--download-only", *packages, failure="apt-get could not download")
    for package in state.glob("archives/*.deb"):
        call("dpkg", "--extract", package, folder, failure=f"dpkg could not unpack {package}")
    shutil.rmtree(state)


def write_wrappers() -> None:
    """Wine starts every process through a preloader. These give it its own libraries, and perhaps qemu."""
    for name, cpu in (("wine-preloader", "i386"), ("wine64-preloader", "x86_64"), ("wineserver", "x86_64")):
        libraries = [GUEST / folder / f"{cpu}-linux-gnu" for folder in ("lib", "usr/lib")]
        linker = LOADERS / f"ld-{cpu}"  # Wine looks for its files from the running program's folder
        if not linker.exists():
            shutil.copy(next(GUEST.glob(f"**/{cpu}-linux-gnu/ld-linux*")), linker)
        space = ["-R", "0x7fff0000"] * (cpu == "i386")  # with 4 GB, Wine takes minutes to map it
        qemu = [HOST / f"usr/bin/qemu-{cpu}-static", "-cpu", "max", *space] * EMULATED
        program = [LOADERS / "wineserver64"] * (name == "wineserver")
        words = [*qemu, linker, "--library-path", ":".join(map(str, libraries)), *program]
        (LOADERS / name).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        (LOADERS / name).chmod(0o755)


def fetch_python() -> None:
    words = ["--platform=win-64", "--channel=conda-forge", f"--prefix={PYTHON_HOME}", f"python={VERSION}"]
    call("micromamba", "create", "--yes", "--quiet", *words, failure="micromamba could not fetch Python")
    shutil.rmtree(PYTHON_HOME / "lib", ignore_errors=True)  # pip, laid out for Linux; it would hide Lib


def boot() -> None:
    for system, cpu in (("system32", "x86_64"), ("syswow64", "i686")):
        (DRIVE / "windows" / system).mkdir(parents=True, exist_ok=True)
        shutil.copy(GUEST / f"usr/{cpu}-w64-mingw32/lib/zlib1.dll", DRIVE / "windows" / system)
    if run("wineboot", "--init") or run("winecfg", "-v", "win10"):
        raise ToolError("Wine did not start")


def run(*command: str | Path, folder: Path = DRIVE) -> int:
    """Runs a Windows program, through a pipe: Python there cannot write to a Linux file."""
    words = [LOADERS / "wine64-preloader", LOADERS / "wine64", *command]
    env = os.environ | ENVIRONMENT
    with Popen(words, cwd=folder, env=env, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, bufsize=0) as child:
        while child.stdout and (data := child.stdout.read(4096)):
            os.write(1, data)
    return child.returncode


def gcc(cpu: str, *arguments: str | Path) -> None:
    compiler = HOST / f"usr/bin/{cpu}-w64-mingw32-gcc-win32"
    call(compiler, "-static-libgcc", "-s", *arguments, failure="mingw's gcc failed")
