"""What a measure is given, and what it yields."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from plyworks.adapters import registry
from plyworks.launch import default_dialect
from plyworks.protocol.client import EngineClient
from plyworks.protocol.option import Value
from scripts.tooling.environment import COMMANDS, EXE, say


class Figure(NamedTuple):
    label: str
    ours: float
    unit: str
    peer: str = ""
    theirs: float | None = None  # in the same unit


class Subject:
    """One game's engine, and the way to its peers."""

    def __init__(self, game: str, peers: Mapping[str, Sequence[str]]) -> None:
        self.game = game
        self.adapter = registry.load(game)
        self.command = [str(COMMANDS / f"plyworks-{game}{EXE}")]
        self.dialect = default_dialect(game)
        self._peers = {name: list(command) for name, command in peers.items()}

    def engine(self, options: Mapping[str, Value] | None = None) -> EngineClient:
        return EngineClient(self.command, self.dialect, options)

    def peer(self, name: str, *aliases: str) -> list[str]:
        """The command given with --peer, else the program of that name on PATH, else an empty list."""
        if name not in self._peers:
            path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
            found = [program for alias in (name, *aliases) if (program := shutil.which(alias, path=path))]
            self._peers[name] = found[:1]
            if not found:
                say(f"{name} is not on PATH: give it as --peer {name}=COMMAND")
        return self._peers[name]

    @contextmanager
    def peer_engine(self, name: str, *aliases: str) -> Iterator[EngineClient | None]:
        """A peer that speaks our dialect, running on its default options."""
        if command := self.peer(name, *aliases):
            with EngineClient(command, self.dialect) as engine:
                yield engine
        else:
            yield None


Measure = Callable[[Subject], Iterator[Figure]]
