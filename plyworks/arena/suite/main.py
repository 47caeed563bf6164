"""`plyworks suite`: its command line, and what it prints."""

import argparse
import json
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from plyworks.adapters.records import Record
from plyworks.adapters.registry import GAMES
from plyworks.arena.flags import between, setting
from plyworks.arena.match import seats
from plyworks.arena.match.configure import entrant, shared_rules
from plyworks.arena.match.console import INTERRUPTED, labelled, say, show, terminable
from plyworks.arena.match.settings import Control, Settings
from plyworks.arena.pool import open_pool
from plyworks.arena.suite import epd, judge
from plyworks.arena.suite.judge import Verdict

MOVETIME = 1.0


def main(argv: Sequence[str]) -> int:
    args = _parser().parse_intermixed_args(argv)
    movetime = args.movetime or (None if args.nodes or args.depth else MOVETIME)
    control = Control(movetime=movetime, nodes=args.nodes, depth=args.depth)
    engine = entrant(args.game, args.engine, args.protocol, dict(args.option), control, bool(args.scheduler))
    settings = Settings(args.game, (engine,), shared_rules(args.game, args.option), patience=args.patience)
    problems = epd.read(args.file, Record(args.game, options=settings.rules), args.first)
    run, verdicts, status = secrets.token_hex(8), [], 0
    try:
        with terminable(), open_pool(args.concurrency, args.scheduler, partial(seats.release, run)) as pool:
            for verdict in pool.run(partial(judge.solve, run, settings), enumerate(problems, 1)):
                verdicts.append(verdict)
                remark = _remark(verdict, problems[verdict.number - 1])
                say(f"{len(verdicts)}/{len(problems)} {verdict.id}: {remark}")
    except KeyboardInterrupt:
        status = INTERRUPTED
    summary = _summary(settings, sorted(verdicts, key=lambda verdict: verdict.number))
    if args.json:
        print(json.dumps(summary | {"finished": not status}))
    elif verdicts:
        show(_describe(summary, f"{args.file.name}, {engine.name}, {args.game}, {control}"))
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plyworks suite",
        usage="%(prog)s GAME FILE [ENGINE] [options]",
        description="Runs an engine on positions with bm, am or dm. Times are in seconds.",
        allow_abbrev=False,
    )
    add, count, seconds = parser.add_argument, between(int, 1, 10**12), between(float, 0.001, 1e6)
    add("game", metavar="GAME", choices=GAMES, help=", ".join(GAMES))
    add("file", metavar="FILE", type=Path, help="a position and its operations on each line, as in EPD")
    add("engine", metavar="ENGINE", nargs="?", default="best", help="a style (default best), or a command")
    add("--movetime", type=seconds, metavar="SECONDS", help=f"default {MOVETIME:g}, if no limit is given")
    add("--nodes", type=count, metavar="N", help="for each position")
    add("--depth", type=count, metavar="N", help="for each position")
    add("--first", type=count, metavar="N", help="only so many positions")
    add("-o", "--option", type=setting, action="append", default=[], metavar="NAME=VALUE")
    add("--protocol", type=str.lower, metavar="NAME", help="uci, ugi, gtp or the game's own")
    wait = "the wait for start-up, and for a move past its time (default %(default)s)"
    add("--patience", type=seconds, default=Settings.patience, metavar="SECONDS", help=wait)
    add("-j", "--concurrency", type=between(int, 1, 4096), metavar="N", help="positions at once (default 1)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--json", action="store_true", help="print the results as JSON")
    return parser


def _remark(verdict: Verdict, problem: epd.Problem) -> str:
    if verdict.false_claim:
        return f"false claim of {verdict.false_claim}"
    answer = f"{verdict.move}" + (f", mate {verdict.mate or 'not claimed'}" if problem.mate else "")
    return verdict.fault or (f"solved in {verdict.seconds:.3f} s" if verdict.solved else f"missed: {answer}")


def _summary(settings: Settings, verdicts: list[Verdict]) -> dict[str, Any]:
    times = [verdict.seconds for verdict in verdicts if verdict.seconds is not None]
    return {
        "version": 1,
        "game": settings.game,
        "engine": settings.entrants[0].name,
        "positions": len(verdicts),
        "solved": len(times),
        "median_seconds": median(times) if times else None,
        "mean_seconds": mean(times) if times else None,
        "false_claims": sum(bool(verdict.false_claim) for verdict in verdicts),
        "faults": sum(bool(verdict.fault) for verdict in verdicts),
        "results": [vars(verdict) for verdict in verdicts],
    }


def _describe(summary: dict[str, Any], title: str) -> str:
    solved, positions = summary["solved"], summary["positions"]
    rows = {"Suite": title, "Solved": f"{solved} of {positions}, {solved / positions:.1%}"}
    if solved:
        rows["Time"] = "median {median_seconds:.3f} s, mean {mean_seconds:.3f} s to solution".format(
            **summary
        )
    for label, key in (("False", "false_claim"), ("Faults", "fault")):
        names = [result["id"] for result in summary["results"] if result[key]]
        rows[label] = f"{len(names)}: {', '.join(names)}" if names else "none"
    return labelled(rows)
