"""The `plyworks` command. A subcommand is imported only when it is asked for."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from plyworks.engines.core.errors import InputError
from plyworks.protocol import VERSION
from plyworks.protocol.process import EngineError

COMMANDS = {
    "play": "play a game in the terminal",
    "web": "play and watch games in the browser",
    "match": "measure engines against each other",
    "suite": "run an engine on test positions",
    "analyse": "annotate the games of a file",
    "prove": "solve a game, and write the proof as a book",
    "verify": "check such a book",
}
SPELLINGS = {"analyze": "analyse"}


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):  # a bundle starts its worker processes through this program
        import multiprocessing

        multiprocessing.freeze_support()
    words = list(sys.argv[1:] if argv is None else argv)
    command = _parser().parse_args([SPELLINGS.get(word, word) for word in words[:1]] or ["--help"]).command
    try:
        return _subcommand(command)(words[1:]) or 0
    except (InputError, EngineError, OSError) as error:
        print(f"plyworks {command}: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plyworks",
        description="Play, watch and measure the Plyworks engines.",
        epilog="`plyworks COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"plyworks {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _subcommand(name: str) -> Callable[[list[str]], int | None]:
    return import_module(f"plyworks.arena.{name}.main").main  # type: ignore[no-any-return]


if __name__ == "__main__":
    sys.exit(main())
