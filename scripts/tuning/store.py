"""A file of self-play games: a line of JSON for the plan, then one for each game."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from engines.core.errors import RecordError
from engines.core.result import Result
from scripts.tuning.play import Plan, Played, play

FORMAT = {"format": "plyworks self-play", "version": 1}


def read(path: Path) -> tuple[Plan, list[Played]]:
    """A last line that an interruption cut short is left out."""
    header, *lines = path.read_bytes().split(b"\n")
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
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(FORMAT | asdict(plan)) + "\n", "utf-8")
    stored, played = read(path)
    if changed := [
        f"{name} {value}" for name, value in asdict(stored).items() if getattr(plan, name) != value
    ]:
        raise RecordError(f"{path} was begun with {', '.join(changed)}")
    with path.open("r+b") as file:
        file.seek(file.read().rfind(b"\n") + 1)
        for number in range(len(played), games):
            file.truncate()
            file.write(json.dumps(asdict(play(plan, number, (player, player), player))).encode() + b"\n")
            file.flush()
            yield number + 1
