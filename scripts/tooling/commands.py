"""scripts/build, run, test and check."""

import os
import shutil
import sys
from argparse import REMAINDER, ArgumentParser
from collections.abc import Collection, Sequence

from scripts.tooling import dependencies, inplace, sources
from scripts.tooling.environment import COMMANDS, EXE, PYTHON, ROOT, ToolError, become, call, locked

ARENA_COMMANDS = ("play", "web", "match", "suite", "analyse", "analyze")
BIOME = "@biomejs/biome@2.6.12"


def parser(description: str, add_help: bool = True) -> ArgumentParser:
    result = ArgumentParser(description=description, add_help=add_help, allow_abbrev=False)
    result.add_argument("--sanitize", action="store_true", help="with AddressSanitizer and UBSan")
    return result


def prepare(games: Collection[str], groups: Sequence[str] = (), sanitize: bool = False) -> None:
    """Makes these games ready to run; with none named, all."""
    dependencies.install(*groups)
    inplace.update(games, sanitize, sources.PACKAGES)


def use_sanitizers() -> None:
    """Python itself is not built with them, so their library must be loaded before it starts."""
    import shlex
    import subprocess
    import sysconfig

    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    library = subprocess.check_output([*compiler, "-print-file-name=libasan.so"], text=True).strip()
    os.environ.update(PLYWORKS_BUILD="sanitize", LD_PRELOAD=library, PYTHONMALLOC="malloc")
    os.environ.setdefault("ASAN_OPTIONS", "detect_leaks=0:allocator_may_return_null=1")
    os.environ.setdefault("UBSAN_OPTIONS", "print_stacktrace=1")


def check_platform(sanitize: bool) -> None:
    if sanitize and sys.platform != "linux":
        raise ToolError("--sanitize needs Linux and gcc")


def check_games(arguments: ArgumentParser, names: Sequence[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            arguments.error(f"unknown game {name!r}: choose from {', '.join(sources.games())}")


def build() -> None:
    arguments = parser("Compiles what changed in the core and in the games named; by default, everywhere.")
    arguments.add_argument("games", nargs="*", metavar="GAME")
    options = arguments.parse_args()
    folders = {part for path in sources.compiled(*sources.FOLDERS) for part in path.parent.parts}
    check_games(arguments, options.games, {*sources.games(), *folders})
    check_platform(options.sanitize)
    dependencies.install()
    inplace.update(options.games, options.sanitize)


def run() -> None:
    games = sources.games()
    arguments = parser("Sets up, compiles what changed, and starts an engine or the plyworks command.")
    arguments.add_argument("program", choices=[*games, "pbrain", *ARENA_COMMANDS])
    arguments.add_argument("arguments", nargs=REMAINDER, help="passed on to the program")
    options = arguments.parse_args()
    name, words = options.program, options.arguments
    if name in ARENA_COMMANDS:
        command, words = "plyworks", [name, *words]
        needed = [] if name == "web" else [word for word in words if word in games]
    elif name == "pbrain":
        command, needed = "pbrain-plyworks", ["gomoku"]
    else:
        command, needed = f"plyworks-{name}", [name]
    check_platform(options.sanitize)
    prepare(needed, sanitize=options.sanitize)
    if options.sanitize:
        use_sanitizers()
    become(COMMANDS / f"{command}{EXE}", *words)


def test() -> None:
    arguments = parser("Runs pytest.", add_help=False)
    arguments.add_argument("--windows", action="store_true")
    options, words = arguments.parse_known_args()
    if options.windows:
        from scripts.tooling import windows

        sys.exit(windows.test(words))
    check_platform(options.sanitize)
    dependencies.install("test", "bundle")
    inplace.update(sanitize=options.sanitize)
    if options.sanitize:
        use_sanitizers()
    os.environ["PATH"] = os.pathsep.join([str(COMMANDS), *os.get_exec_path()])
    os.chdir(ROOT)
    become(PYTHON, "-m", "pytest", *words)


def check() -> None:
    ArgumentParser(description="Runs ruff, mypy, import-linter and Biome.").parse_args()
    dependencies.install("check", "test")  # mypy reads the types of NumPy and Matplotlib
    from scripts.tooling import stubs

    with locked():
        sources.mirror()
        stubs.write_all()
    settings = ROOT / "pyproject.toml"
    checks = {
        "ruff check": (ROOT, []),
        "ruff format --check": (ROOT, []),
        "mypy": (sources.TREE, [f"--config-file={settings}"]),
        "lint-imports --no-logo --no-cache": (sources.TREE, [str(settings)]),
        f"npx --yes --prefer-offline {BIOME} lint --error-on-warnings": (ROOT, []),
    }
    if not (npx := shutil.which("npx")):
        raise ToolError("linting the browser board needs Node.js. On Debian or Ubuntu: apt install npm")
    failed = []
    for line, (folder, flags) in checks.items():
        program, *words = line.split()
        try:
            call(npx if program == "npx" else COMMANDS / program, *words, *flags, failure=line, folder=folder)
        except ToolError:
            failed.append(line)
    if failed:
        raise ToolError(f"failed: {', '.join(failed)}")
