"""A host's first words to an engine, and how it finds out that the engine speaks another protocol."""

import re
from collections.abc import Mapping
from contextlib import suppress
from time import perf_counter
from typing import NamedTuple

from plyworks.protocol.process import BACKLOG, EngineError, EngineTimeout, Process

DOUBT_AFTER = 1.5  # seconds without the answer
GLANCE = 0.02  # seconds that each of two processes is listened to in turn


class Greeting(NamedTuple):
    command: str
    answer: str  # a pattern for the whole of its last line
    title: str  # that line, in messages


class WrongProtocol(EngineError):
    def __init__(self, spoken: str) -> None:
        super().__init__(f"it answers in {spoken}")
        self.spoken = spoken


def greet(process: Process, own: Greeting, others: Mapping[str, Greeting], patience: float) -> list[str]:
    """The lines of the answer. Raises WrongProtocol if the engine answers one of `others` instead."""
    process.send(own.command)
    started = perf_counter()
    lines: list[str] = []
    probe = None
    try:
        while (waited := perf_counter() - started) < patience:
            if others and not probe and waited > min(DOUBT_AFTER, patience / 2):
                probe = Probe(process, own, others)
            if (line := process.poll(GLANCE)) is None:
                if probe:
                    probe.listen()
            elif re.fullmatch(own.answer, line):
                return [*lines, line]
            elif len(lines) < BACKLOG:
                lines.append(line)
    finally:
        if probe:
            probe.process.end(0)
    raise EngineTimeout(f"no '{own.title}' within {patience:g} s of '{own.command}'")


class Probe:
    """A second copy of the engine, which gets every greeting, so that the first is never confused.

    Engines answer in order. The expected greeting goes first, so one that is only slow is not accused.
    """

    def __init__(self, first: Process, own: Greeting, others: Mapping[str, Greeting]) -> None:
        self.own = own
        self.others = others
        self.process = Process(first.command, first.env)
        self.process.send(own.command, *(greeting.command for greeting in others.values()))

    def listen(self) -> None:
        if spoken := self._spoken():
            raise WrongProtocol(spoken)

    def _spoken(self) -> str | None:
        with suppress(EngineError):  # the copy has ended, and so tells nothing
            deadline = perf_counter() + GLANCE
            while self.others and perf_counter() < deadline and (line := self.process.poll(0)):
                if re.fullmatch(self.own.answer, line):
                    self.others = {}
                for name, greeting in self.others.items():
                    if re.fullmatch(greeting.answer, line):
                        return name
        return None
