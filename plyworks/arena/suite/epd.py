"""Test positions in the manner of EPD, for any game: `POSITION bm MOVES; id "NAME";`."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from plyworks.adapters import records
from plyworks.adapters.records import Record
from plyworks.adapters.records.record import shorten
from plyworks.arena.match.openings import check_start, numbered_lines
from plyworks.engines.core.errors import InputError, MoveError, RecordError
from plyworks.protocol.lines import MAX_LINE

FIRST_OPERATION = re.compile(r'(?<![^\s;])(?:(?:bm|am|dm|id)\s|c[0-9]\s+")')
OPERATION = re.compile(r'(?:"[^"]*"|[^;])+')
COUNTER = re.compile(r"(?:hmvc|fmvn) [0-9]+")


@dataclass(frozen=True)
class Problem:
    name: str
    start: Record
    best: list[str]  # in the engine's notation
    avoid: list[str]
    mate: int | None  # the shortest, in the winner's moves; negative if the side to move loses


def read(path: Path, start: Record, most: int | None = None) -> list[Problem]:
    problems = []
    for place, line in islice(numbered_lines(records.decode(path.read_bytes())), most):
        try:
            problems.append(parse(start, place, line))
        except InputError as error:
            raise RecordError(f"{path}: {place}: {shorten(str(error), 200)}") from None
    if not problems:
        raise RecordError(f"{path}: there is no position in it")
    return problems


def parse(start: Record, name: str, line: str) -> Problem:
    if len(line) > MAX_LINE:
        raise RecordError(f"a line is limited to {MAX_LINE >> 20} MiB")
    cut = found.start() if (found := FIRST_OPERATION.search(line)) else len(line)
    texts = [" ".join(text.split()) for text in OPERATION.findall(line[cut:])]
    operations = dict(text.partition(" ")[::2] for text in texts)
    if operations.get("bm", "").startswith("#"):  # as matetrack writes it
        operations["dm"] = operations.pop("bm")[1:]
    if not any(operations.get(code) for code in ("bm", "am", "dm")):
        raise RecordError("it has no bm, am or dm")
    if "dm" in operations and not re.fullmatch("[+-]?[1-9][0-9]{0,3}", operations["dm"]):
        raise RecordError(f"dm takes a number of moves, not '{operations['dm']}'")
    set_up = records.read_line(start, "; ".join([line[:cut].strip(), *filter(COUNTER.fullmatch, texts)]))
    set_up = check_start(start, set_up)
    best, avoid = (_moves(set_up, code, operations.get(code, "")) for code in ("bm", "am"))
    mate = int(operations["dm"]) if "dm" in operations else None
    return Problem(shorten(operations.get("id", "").strip('"'), 80) or name, set_up, best, avoid, mate)


def _moves(start: Record, code: str, text: str) -> list[str]:
    moves = []
    for word in dict.fromkeys(text.replace(",", " ").split()):
        try:
            moves.append(records.parse_move(start, word.rstrip("!?")))
        except MoveError as error:
            raise RecordError(f"{code} {shorten(word)}: {error}") from None
    return moves
