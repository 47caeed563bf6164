"""scripts/benchmark."""

from argparse import ArgumentParser

from scripts.tooling import sources
from scripts.tooling.commands import check_games, prepare


def main() -> None:
    arguments = ArgumentParser(
        description="Prints each engine's figures, beside its peers' where it has any."
    )
    arguments.add_argument("games", nargs="*", metavar="GAME", help="default: all")
    arguments.add_argument(
        "--peer", action="append", default=[], metavar="NAME=COMMAND", help="where a peer is not on PATH"
    )
    arguments.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="MEASURE",
        help="such as bench, perft, start_up or stop",
    )
    options = arguments.parse_args()
    check_games(arguments, options.games, sources.games())
    prepare(options.games)
    from scripts.benchmarks.report import report  # imports the compiled modules

    report(options.games or sources.games(), options.peer, options.only)
