"""`plyworks verify`: runs a game's checks of its book, and says what each has shown."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from plyworks.arena.flags import between
from plyworks.arena.pool import open_pool
from plyworks.arena.prove import common


def _parser() -> ArgumentParser:
    parser = common.parser("verify", "Checks that a book is a proof. Exits with 1 if it is not.")
    add = parser.add_argument
    add("--book", type=Path, metavar="FILE", help="default: the engine's own")
    add("--no-leaves", action="store_true", help="do not prove the leaves again")
    sample = "processor time for a second prover, on random leaves (default 60)"
    add("--sample", type=between(float, 0, 1e12), default=60, metavar="SECONDS", help=sample)
    add("--seed", type=int, default=0, help="of the sample")
    add("--skip", type=between(int, 0, 10**9), default=0, metavar="N", help="go on after N sampled leaves")
    return parser


def main(argv: Sequence[str]) -> int:
    args = _parser().parse_args(argv)
    module = common.proof_module(args)
    check, show = module.Check(common.root(args), args.book), common.Progress().show
    try:
        print(check.walk(), flush=True)
        with open_pool(args.concurrency, args.scheduler) as pool:
            if not args.no_leaves:
                print(check.solve_leaves(pool.run, show), flush=True)
            if args.sample:
                print(check.sample(pool.run, show, args.sample, args.seed, args.skip))
    except check.failure as flaw:
        print(f"Failed: {check.describe(flaw)}.")
        return 1
    print(
        "No flaw found, but the leaves were not all proved." if args.no_leaves else f"Passed: {module.CLAIM}."
    )
    return 0
