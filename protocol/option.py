"""Descriptions of engine options."""

from dataclasses import dataclass
from typing import Literal

from engines.core.errors import OptionError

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
