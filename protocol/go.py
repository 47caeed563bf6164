"""Reads the `go` command of UCI and UGI."""

from engines.core.errors import InputError
from engines.core.player import Limits
from protocol.dialect import parse_int
from protocol.search import Request
from protocol.session import Session

MAX_DEPTH = 1000
ALIASES = {"wtime": "p1time", "btime": "p2time", "winc": "p1inc", "binc": "p2inc"}
TIMES = ("p1time", "p2time", "p1inc", "p2inc", "movetime")
COUNTS = ("movestogo", "depth", "nodes", "mate")
FLAGS = ("infinite", "ponder")
KEYWORDS = frozenset((*ALIASES, *TIMES, *COUNTS, *FLAGS, "searchmoves"))


def parse_go(words: list[str], session: Session) -> Request:
    numbers, flags, names = _split(words)
    game = session.game
    moves = (
        () if session.astray else [session.adapter.parse_move(game, name) for name in dict.fromkeys(names)]
    )
    depth, nodes, mate = (numbers.get(name) for name in ("depth", "nodes", "mate"))
    limits = Limits(
        depth=None if depth is None else min(max(depth, 1), MAX_DEPTH),
        nodes=None if nodes is None else max(nodes, 1),
        mate=None if mate is None else min(max(2 * mate - 1, 1), MAX_DEPTH),
        moves=tuple(dict.fromkeys(moves)),
    )
    seconds = {name: numbers[name] / 1000 for name in TIMES if name in numbers}
    mover = f"p{game.turn + 1}"
    return Request(
        limits,
        move_time=seconds.get("movetime"),
        remaining=seconds.get(f"{mover}time"),
        increment=seconds.get(f"{mover}inc", 0.0),
        moves_to_go=numbers.get("movestogo") or None,
        infinite="infinite" in flags or not (numbers or flags),
        ponder="ponder" in flags,
    )


def _split(words: list[str]) -> tuple[dict[str, int], set[str], list[str]]:
    """The numbers by name, the flags, and the moves after `searchmoves`."""
    numbers: dict[str, int] = {}
    flags: set[str] = set()
    moves: list[str] = []
    in_moves = False
    stream = iter(words)
    for word in stream:
        key = word.lower()
        if key not in KEYWORDS:
            if not in_moves:
                raise InputError(f"go does not take '{word}'")
            moves.append(word)
            continue
        in_moves = key == "searchmoves"
        if key in FLAGS:
            flags.add(key)
        elif key in COUNTS:
            numbers[key] = parse_int(next(stream, ""), key, low=0)
        elif not in_moves:
            numbers[ALIASES.get(key, key)] = parse_int(next(stream, ""), key)
    return numbers, flags, moves
