"""Kinds of value that several command lines take, as `type=` for argparse."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress


def setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals and text.isprintable()):
        raise ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return " ".join(name.split()), value.strip()


def between(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= kind(text) <= high:
                return kind(text)
        noun = "whole number" if kind is int else "number"
        raise ArgumentTypeError(f"'{text}' is not a {noun} from {low:g} to {high:g}")

    return parse
