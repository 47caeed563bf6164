"""The command line of `plyworks match`."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from plyworks.adapters.registry import GAMES
from plyworks.arena.flags import between, setting
from plyworks.arena.match.identity import INSIST
from plyworks.arena.match.settings import LETTERS, OpeningPlan, Settings

DEFAULT_TC = "10+0.1"
GAME_COUNT = 100
SPRT_GAME_COUNT = 20_000
EXAMPLES = """examples:
  plyworks match gomoku best basic-two --games 100 --tc 1+0.01
  plyworks match chess best stockfish --tc-a 10+0.1 --tc-b 1+0.01 -b Hash=64
  plyworks match gess best ../old/plyworks-gess --nodes 20000 --sprt 0 10 -j 4
  plyworks match gomoku best ./pbrain-rapfi pvs --protocol-b gomocup --movetime 0.1
  plyworks match checkers best material random --gauntlet --openings three-move"""
OWN_FLAGS = ("option", "name", "protocol", "tc", "movetime", "nodes", "depth")  # each engine has these


def parse(argv: Sequence[str]) -> argparse.Namespace:
    return parser().parse_intermixed_args(argv)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="plyworks match",
        usage="%(prog)s GAME A B [C ...] [options]",
        description="Plays each engine against each in pairs of games, and rates them. Times are in seconds.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = top.add_argument
    add("game", metavar="GAME", choices=GAMES, help=", ".join(GAMES))
    add("a", metavar="A", help="one of the game's styles, or a command")
    add("b", metavar="B", help="its opponent, likewise")
    add(
        "more",
        metavar="C",
        nargs="*",
        default=[],
        help=f"more engines, for a tournament of up to {len(LETTERS)}",
    )
    add("--gauntlet", action="store_true", help="play only A against each of the others")
    counts = f"for each pairing: default {GAME_COUNT}; with --sprt, {SPRT_GAME_COUNT}"
    add("--games", type=_count, metavar="N", help=counts)
    add("--out", type=Path, metavar="FOLDER", help="where games are kept; a match found there is resumed")
    add("--json", action="store_true", help="print the summary as JSON")
    add("--seed", type=int, metavar="N", help="repeats the openings and our engines' random choices")
    add("-j", "--concurrency", type=between(int, 1, 4096), metavar="N", help="games at once (default 1)")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster, by default on all its threads")
    _add_engines(top)
    _add_limits(top)
    _add_openings(top)
    _add_endings(top)
    return top


def _add_engines(top: argparse.ArgumentParser) -> None:
    about = "The flags of A have twins for the others: -b, --name-b, --protocol-c and so on."
    add = top.add_argument_group("engines", about).add_argument
    option: dict[str, Any] = {"type": setting, "action": "append", "default": [], "metavar": "NAME=VALUE"}
    add("-o", "--option", **option, help="an option of all engines, or of the game")
    for side in LETTERS:
        texts = ["an option of A", "A's name", "uci, ugi, gtp or the game's own (default: uci or ugi)"]
        texts = texts if side == "a" else [argparse.SUPPRESS] * 3
        add(*[f"-{side}"] * (side < "h"), f"--option-{side}", **option, help=texts[0])
        add(f"--name-{side}", metavar="NAME", help=texts[1])
        add(f"--protocol-{side}", type=str.lower, metavar="NAME", help=texts[2])
    add(INSIST, action="store_true", help="go on although an engine differs from that of the stored games")


def _add_limits(top: argparse.ArgumentParser) -> None:
    about = "With a letter after its name, as in --tc-b, a limit replaces the shared ones for that engine."
    add = top.add_argument_group("limits", about).add_argument
    limits: list[tuple[str, Callable[[str], object], str, str]] = [
        ("tc", time_control, "[MOVES/]BASE[+INC]", f"a clock (default {DEFAULT_TC}, if no limit is given)"),
        ("movetime", _seconds, "SECONDS", "time for each move"),
        ("nodes", _count, "N", "nodes for each move"),
        ("depth", _count, "N", "depth for each move"),
    ]
    for name, kind, metavar, text in limits:
        add(f"--{name}", type=kind, metavar=metavar, help=text)
        for side in LETTERS:
            add(f"--{name}-{side}", type=kind, help=argparse.SUPPRESS)
    late, hung = "how late a move may be", "the wait for an answer that has no time limit"
    add(
        "--margin",
        type=between(float, 0, 1e6),
        default=Settings.margin,
        metavar="SECONDS",
        help=_default(late),
    )
    add("--patience", type=_seconds, default=Settings.patience, metavar="SECONDS", help=_default(hung))


def _add_openings(top: argparse.ArgumentParser) -> None:
    add = top.add_argument_group("openings").add_argument
    kinds = "game records, a position or moves on each line, or the name of the game's own list"
    add("--openings", type=Path, metavar="FILE", help=kinds)
    add("--in-order", action="store_true", help="do not shuffle the file")
    add(
        "--opening-plies",
        type=between(int, 0, 1000),
        metavar="N",
        help="to generate, or to take from the file",
    )
    lead = _default("the largest lead in a generated opening")
    add("--balance", type=_score, default=OpeningPlan.balance, metavar="SCORE", help=lead)


def _add_endings(top: argparse.ArgumentParser) -> None:
    add = top.add_argument_group("ending games and the match early").add_argument
    add("--resign", type=_count, nargs=2, metavar=("SCORE", "MOVES"), help="a win, if both see such a lead")
    add(
        "--draw", type=_score, nargs=3, metavar=("PLY", "SCORE", "MOVES"), help="a draw, if neither sees more"
    )
    add("--max-plies", type=_count, metavar="N", help="a draw, at this length")
    add("--sprt", type=between(float, -200, 200), nargs=2, metavar=("ELO0", "ELO1"), help="stop once decided")
    add(
        "--sprt-model",
        choices=("normalized", "logistic"),
        default="normalized",
        help=_default("the kind of Elo"),
    )
    for name, error in (("alpha", "H1"), ("beta", "H0")):
        text = _default(f"the chance of accepting {error} wrongly")
        add(f"--{name}", type=between(float, 1e-9, 0.49), default=0.05, metavar="P", help=text)


def time_control(text: str) -> tuple[float, float, int | None]:
    """Base, increment and period."""
    number = r"[0-9]{1,6}(?:\.[0-9]+)?|\.[0-9]+"
    if found := re.fullmatch(
        rf"(?:([1-9][0-9]{{0,4}})/)?(?:([0-9]{{1,4}}):)?({number})(?:\+({number}))?", text
    ):
        period, minutes, seconds, increment = found.groups()
        base = 60 * int(minutes or 0) + float(seconds)
        if base > 0:
            return base, float(increment or 0), int(period) if period else None
    raise argparse.ArgumentTypeError(
        f"'{text}' is not a clock such as 10+0.1, 1:30 or 40/60, with a base above 0"
    )


def _default(text: str) -> str:
    return f"{text} (default %(default)s)"


_count = between(int, 1, 10**12)
_score = between(int, 0, 100_000)
_seconds = between(float, 0.001, 1e6)
