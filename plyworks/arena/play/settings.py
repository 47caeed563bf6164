"""Turns the arguments of `plyworks play` into a set-up and two seats."""

from argparse import Namespace
from typing import Any

from plyworks.adapters import registry
from plyworks.adapters.records import Record
from plyworks.arena.shared.seat import BEGINNERS_LEVEL, HUMAN, Seat
from plyworks.arena.shared.view import new_record
from plyworks.engines.core.errors import InputError, OptionError
from plyworks.engines.core.player import MAX_SKILL
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.session import Session


def set_up(arguments: Namespace) -> tuple[Record, list[Seat]]:
    session = Session(registry.load(arguments.game))
    rules, options = _split_options(session, arguments.option)
    record = new_record(arguments.game, rules, arguments.position or session.adapter.choose_start(None))
    return record, _seats(arguments, options, session.adapter)


def _split_options(session: Session, given: list[tuple[str, str]]) -> tuple[dict[str, str], dict[str, str]]:
    """The rules and the engine's other options, checked as the engine will check them."""
    known = {option.name.lower(): option for option in session.options}
    rules: dict[str, str] = {}
    others: dict[str, str] = {}
    for name, text in given:
        if (option := known.get(name.lower())) is None:
            names = ", ".join(option.name for option in session.options)
            raise OptionError(f"{session.adapter.name} has no option '{name}'; it has {names}")
        session.set_option(option.name, text)
        (rules if option.changes_rules else others)[option.name] = option.format(option.parse(text))
    return rules, others


def _seats(arguments: Namespace, options: dict[str, str], adapter: Adapter[Any]) -> list[Seat]:
    """Three options are other names for flags, and the flags win."""
    style, level, time = (options.pop(name, None) for name in ("Style", "Skill Level", "Move Time"))
    usual = Seat(arguments.style or style or Seat.style).checked(adapter)
    humans = human_sides(arguments.side or ("1" if arguments.p1 in (None, HUMAN) else "2"), adapter.sides)
    players = enumerate((arguments.p1, arguments.p2))
    styles = [player or (HUMAN if side in humans else usual.style) for side, player in players]
    is_gentle = sorted(styles) == ["best", HUMAN] and options.get("UCI_LimitStrength") != "true"
    skill = int(level or (BEGINNERS_LEVEL if is_gentle else MAX_SKILL))
    seconds = int(time) / 1000 if time else usual.seconds
    skill = skill if arguments.level is None else arguments.level
    seconds = seconds if arguments.time is None else arguments.time
    return [Seat(style, skill, seconds, tuple(options.items())).checked(adapter) for style in styles]


def human_sides(text: str, sides: tuple[str, str]) -> set[int]:
    choices = {
        sides[0].lower(): {0},
        sides[1].lower(): {1},
        "1": {0},
        "2": {1},
        "both": {0, 1},
        "none": set(),
    }
    if text.lower() not in choices:
        raise InputError(f"the side is one of {', '.join(choices)}, not '{text}'")
    return choices[text.lower()]
