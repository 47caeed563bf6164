"""Reads the `go` command of UCI and UGI."""

from plyworks.engines.core.errors import InputError
from plyworks.engines.core.player import Limits
from plyworks.protocol.dialect import parse_int
from plyworks.protocol.search import Request
from plyworks.protocol.session import Session

MAX_DEPTH = 1000
ALIASES = {"wtime": "p1time", "btime": "p2time", "winc": "p1inc", "binc": "p2inc"}
TIMES = ("p1time", "p2time", "p1inc", "p2inc", "movetime")
COUNTS = ("movestogo", "depth", "nodes", "mate")
FLAGS = ("infinite", "ponder")
KEYWORDS = frozenset((*ALIASES, *TIMES, *COUNTS, *FLAGS, "searchmoves"))


def parse_go(words: list[str], session: Session) -> tuple[Request, list[str]]:
    """The request, and what is wrong with the words left out of it: a missing move forfeits the game."""
    numbers, flags, names, faults = _split(words)
    is_bare = not (numbers or flags or faults)  # a mistyped limit must not make the search endless
    game, moves = session.game, []
    for name in () if session.astray else dict.fromkeys(names):
        try:
            moves.append(session.adapter.parse_move(game, name))
        except InputError as error:
            faults.append(f"searchmoves: {error}")
    depth, nodes, mate = (numbers.get(name) for name in ("depth", "nodes", "mate"))
    limits = Limits(
        depth=None if depth is None else min(max(depth, 1), MAX_DEPTH),
        nodes=None if nodes is None else max(nodes, 1),
        mate=None if mate is None else min(max(2 * mate - 1, 1), MAX_DEPTH),
        moves=tuple(dict.fromkeys(moves)),
    )
    seconds = {name: numbers[name] / 1000 for name in TIMES if name in numbers}
    mover = f"p{game.turn + 1}"
    request = Request(
        limits,
        move_time=seconds.get("movetime"),
        remaining=seconds.get(f"{mover}time"),
        increment=seconds.get(f"{mover}inc", 0.0),
        moves_to_go=numbers.get("movestogo") or None,
        infinite="infinite" in flags or is_bare,
        ponder="ponder" in flags,
    )
    return request, faults


def _split(words: list[str]) -> tuple[dict[str, int], set[str], list[str], list[str]]:
    """The numbers by name, the flags, the moves after `searchmoves`, and the faults."""
    numbers: dict[str, int] = {}
    flags: set[str] = set()
    moves: list[str] = []
    faults: list[str] = []
    for key, rest in _clauses(words):
        if key == "searchmoves":
            moves += rest
            continue
        if key in FLAGS:
            flags.add(key)
        elif key:
            text = rest.pop(0) if rest else ""
            try:
                number = parse_int(text, key, low=0) if key in COUNTS else parse_int(text, key)
                numbers[ALIASES.get(key, key)] = number
            except InputError as error:
                faults.append(str(error))
        if rest:
            faults.append(f"go does not take '{rest[0]}'")
    return numbers, flags, moves, faults


def _clauses(words: list[str]) -> list[tuple[str, list[str]]]:
    """Each keyword with the words up to the next. The first clause has no keyword."""
    clauses: list[tuple[str, list[str]]] = [("", [])]
    for word in words:
        if word.lower() in KEYWORDS:
            clauses.append((word.lower(), []))
        else:
            clauses[-1][1].append(word)
    return clauses
