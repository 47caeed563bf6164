"""A file of self-play games: a line of JSON for the plan, then one for each game."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from plyworks.arena.ledger import Ledger, append
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.result import Result
from scripts.tuning.play import Plan, Played, play

FORMAT = {"format": "plyworks self-play", "version": 1}


def read(path: Path) -> tuple[Plan, list[Played]]:
    """A last line that an interruption cut short is left out."""
    return _parse(path, path.read_bytes())


def _parse(path: Path, data: bytes) -> tuple[Plan, list[Played]]:
    header, *lines = data.split(b"\n")
    try:
        fields = json.loads(header)
        if {name: fields.pop(name) for name in FORMAT} != FORMAT:
            raise ValueError
        plan = Plan(**fields)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise RecordError(f"{path} is not a self-play file of version {FORMAT['version']}") from None
    return plan, [_read_game(path, number, line) for number, line in enumerate(lines[:-1], 2) if line.strip()]


def _read_game(path: Path, number: int, line: bytes) -> Played:
    try:
        played = Played(**json.loads(line))
        if len(played.moves) == len(played.scores) and Result(played.result) is not Result.NONE:
            return played
    except (ValueError, TypeError):
        pass
    raise RecordError(f"{path}, line {number}: not a game")


def self_play(path: Path, plan: Plan, games: int) -> Iterator[int]:
    """Adds games until the file has this many, and yields the count after each."""
    player = plan.adapter().styles()["best"]()
    path.parent.mkdir(parents=True, exist_ok=True)
    with Ledger(path, "run") as file:
        if not file.contents():
            append(file, json.dumps(FORMAT | asdict(plan)) + "\n")
        stored, played = _parse(path, file.contents())
        changed = [f"{name} {old}" for name, old in asdict(stored).items() if getattr(plan, name) != old]
        if changed:
            raise RecordError(f"{path} was begun with {', '.join(changed)}")
        file.mend()
        for number in range(len(played), games):
            append(file, json.dumps(asdict(play(plan, number, (player, player), player))) + "\n")
            yield number + 1
