"""`plyworks prove`: hands out positions in rounds, and keeps each finding as it comes."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import Any

from plyworks.arena.flags import between
from plyworks.arena.ledger import Ledger
from plyworks.arena.pool import open_pool
from plyworks.arena.prove import common, journal
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.files import replace_file

ROUND_TASKS = 24  # for each worker, before the search chooses again


def _parser() -> ArgumentParser:
    parser = common.parser("prove", "Proves a win for the first player. If stopped, repeat the command.")
    add = parser.add_argument
    add("journal", type=Path, help="the file that keeps the work; proofs of several roots may share one")
    add("--book", type=Path, metavar="FILE", help="write the finished proof here")
    add("--leaf-nodes", type=between(int, 1, 10**9), metavar="N", help="the solver's nodes for each position")
    add("--seconds", type=between(float, 0, 1e12), default=inf, help="stop after this much processor time")
    return parser


def main(argv: Sequence[str]) -> int:
    args = _parser().parse_args(argv)
    if args.book and args.book.resolve() == args.journal.resolve():
        raise InputError("the book and the journal must be different files")
    module = common.proof_module(args)
    search = module.Search(common.root(args), args.leaf_nodes)
    with Ledger(args.journal, "proof") as ledger:
        journal.resume(ledger, {"game": args.game, "leaf_nodes": search.leaf_nodes}, search.add)
        earlier = search.seconds
        has_work = _work(args, search, ledger)
    print(f"{search.progress()}.")
    print(f"Processor time: {search.seconds - earlier:,.0f} s in this run, {search.seconds:,.0f} s in all.")
    if not search.is_proved():
        print("Not proved: " + ("repeat the command to go on." if has_work else "no move is left to try."))
        return 1
    print(f"Proved: {module.CLAIM}.")
    if args.book:
        replace_file(args.book, search.book())
    return 0


def _work(args: Namespace, search: Any, ledger: Ledger) -> bool:
    """Returns whether any is left."""
    progress, end = common.Progress(), search.seconds + args.seconds
    with open_pool(args.concurrency, args.scheduler) as pool:
        while (tasks := search.tasks(ROUND_TASKS * pool.width())) and search.seconds < end:
            for findings in pool.run(search.examine, (task for task in tasks if search.seconds < end)):
                journal.store(ledger, findings)
                for finding in findings:
                    search.add(finding)
                if progress.is_due():
                    progress.show(f"{search.seconds:,.0f} s: {search.progress()}")
    return bool(tasks)
