"""Starts engines: ours from a checkout, an install or a one-folder bundle, and others by command."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from plyworks import engines
from plyworks.adapters import registry
from plyworks.protocol.client import PATIENCE, Dialect, EngineClient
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
