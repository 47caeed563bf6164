"""Descriptions of engine options."""

from dataclasses import dataclass
from typing import Literal

from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.parameters import TUNABLE, SearchParameters, value_range
from plyworks.engines.core.player import MAX_SKILL, Settings

Value = bool | int | str


@dataclass(frozen=True)
class Option:
    name: str
    kind: Literal["check", "spin", "combo", "string", "button"]
    default: Value = ""
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    changes_rules: bool = False  # it is part of a game's set-up: a change returns to the start position

    def parse(self, text: str) -> Value:
        """The value that the text gives this option."""
        if self.kind == "spin":
            return self._parse_number(text)
        if self.kind == "check":
            return self._parse_choice(text, ("true", "false")) == "true"
        if self.kind == "combo":
            return self._parse_choice(text, self.choices)
        return "" if text == "<empty>" else text

    def format(self, value: Value) -> str:
        """The inverse of `parse`."""
        return str(value).lower() if self.kind == "check" else str(value)

    def _parse_number(self, text: str) -> int:
        try:
            if self.low <= int(text) <= self.high:
                return int(text)
        except ValueError:
            pass
        raise OptionError(f"{self.name} takes a whole number from {self.low} to {self.high}, not '{text}'")

    def _parse_choice(self, text: str, choices: tuple[str, ...]) -> str:
        if text.lower() not in choices:
            raise OptionError(f"{self.name} takes one of {', '.join(choices)}, not '{text}'")
        return text.lower()


def common_options(styles: tuple[str, ...]) -> tuple[Option, ...]:
    """The options of every engine. Times are in milliseconds."""
    defaults = Settings()
    return (
        Option("Hash", "spin", defaults.hash_mb, 1, 1 << 20),
        Option("Threads", "spin", defaults.threads, 1, 256),
        Option("MultiPV", "spin", defaults.multipv, 1, 1024),
        Option("Move Overhead", "spin", 10, 0, 10_000),
        Option("Move Time", "spin", 1000, 1, 86_400_000),
        Option("Ponder", "check", False),
        Option("Clear Hash", "button"),
        Option("Skill Level", "spin", MAX_SKILL, 0, MAX_SKILL),
        Option("Style", "combo", styles[0], choices=styles),
        Option("Seed", "spin", defaults.seed, 0, 2**31 - 1),
    )


def parameter_options(defaults: SearchParameters | None) -> tuple[Option, ...]:
    """The search parameters of `best`. They are hidden: a host can set them, but is not told of them."""
    names = TUNABLE if defaults else ()
    return tuple(Option(name, "spin", getattr(defaults, name), *value_range(name)) for name in names)
