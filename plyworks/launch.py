"""Starts engines: ours from a checkout, an install or a one-folder bundle, and others by command."""

import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from plyworks import engines
from plyworks.adapters import registry
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.board_client import BoardClient
from plyworks.protocol.client import GREETINGS, PATIENCE, Client, Dialect, EngineClient
from plyworks.protocol.gtp_client import GtpClient
from plyworks.protocol.option import Value

FROZEN = getattr(sys, "frozen", False)
ROOT = Path(engines.__file__).resolve().parents[1]  # of a checkout, or the installed package


def default_dialect(game: str) -> Dialect:
    return registry.load(game).dialect


def engine_command(game: str) -> list[str]:
    """What runs our engine, under `environment()`."""
    if FROZEN:
        program = Path(sys.executable).resolve()
        return [str(program.with_name(f"plyworks-{game}{'.exe' if sys.platform == 'win32' else ''}"))]
    return [
        sys.executable,
        "-P",
        "-m",
        f"plyworks.adapters.{game}.main",
    ]  # -P: import nothing from the working folder


def environment() -> dict[str, str]:
    """The environment for an engine. One that is a bundle too must unpack its own files."""
    return {**os.environ, "PYINSTALLER_RESET_ENVIRONMENT": "1"} if FROZEN else dict(os.environ)


def start_engine(
    game: str, options: Mapping[str, Value] | None = None, patience: float = PATIENCE
) -> EngineClient:
    """Our engine for the game, ready to search."""
    return EngineClient(
        engine_command(game), default_dialect(game), options, env=environment(), patience=patience
    )


def game_offers(game: str, module: str, name: str) -> Any:
    """That name in a module of the game's adapter; None if the game has no such module."""
    path = f"plyworks.adapters.{game}.{module}"
    return getattr(import_module(path), name) if find_spec(path) else None


def protocols(game: str) -> list[str]:
    """Those in which we can drive an engine for the game."""
    return [*GREETINGS, *_board_clients(game)]


def connect(
    adapter: Adapter[Any],
    command: Sequence[str],
    protocol: str,
    options: Mapping[str, Value] | None = None,
    patience: float = PATIENCE,
) -> Client:
    """Any engine, ready to play under the adapter's rules. Raises WrongProtocol if it speaks another."""
    kinds, env = _board_clients(adapter.name), environment()
    others = GREETINGS | {name: kind.greeting for name, kind in kinds.items()}
    del others[protocol]
    if protocol not in kinds:
        return EngineClient(
            command, cast(Dialect, protocol), options, env=env, patience=patience, others=others
        )
    rules = {option.name.lower() for option in adapter.options if option.changes_rules}
    rest = {name: value for name, value in (options or {}).items() if name.lower() not in rules}
    return kinds[protocol](command, adapter, rest, env=env, patience=patience, others=others)


def _board_clients(game: str) -> dict[str, type[BoardClient]]:
    kinds = [GtpClient if default_dialect(game) == "ugi" else None, game_offers(game, "client", "CLIENT")]
    return {kind.protocol: kind for kind in kinds if kind}
