"""Who plays a side."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from adapters.records import Record
from engines.core.errors import OptionError
from engines.core.player import MAX_SKILL
from engines.core.result import Result
from protocol.adapter import Adapter

HUMAN = "human"
MIN_SECONDS, MAX_SECONDS = 0.01, 3600


@dataclass(frozen=True)
class Seat:
    style: str = "best"  # or HUMAN
    level: int = MAX_SKILL
    seconds: float = 1.0  # for each move

    @property
    def human(self) -> bool:
        return self.style == HUMAN

    @property
    def name(self) -> str:
        level = f", level {self.level}" if self.level < MAX_SKILL else ""
        return "Human" if self.human else f"Plyworks ({self.style}{level})"

    def checked(self, adapter: Adapter[Any]) -> "Seat":
        """This seat, if the game can fill it."""
        if not self.human and self.style not in adapter.styles():
            styles = ", ".join(adapter.styles())
            raise OptionError(f"{adapter.title} has the styles {styles}, not '{self.style}'")
        if not 0 <= self.level <= MAX_SKILL:
            raise OptionError(f"the level is from 0 to {MAX_SKILL}, not {self.level}")
        if not MIN_SECONDS <= self.seconds <= MAX_SECONDS:
            raise OptionError(f"a move takes {MIN_SECONDS} to {MAX_SECONDS} seconds, not {self.seconds}")
        return self


def signed(record: Record, seats: list[Seat]) -> Record:
    """The record as it is saved: with its result, and with names and a date unless it brought its own."""
    if record.players == ("?", "?"):
        tags = {"Date": f"{date.today():%Y.%m.%d}"} | record.tags
        record = replace(record, players=(seats[0].name, seats[1].name), tags=tags)
    return replace(record, result=record.replay()[1].result()) if record.result is Result.NONE else record
