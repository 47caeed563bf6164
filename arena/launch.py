"""Starts engines: ours from a checkout, an install or a one-folder bundle, and others by command."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from adapters import registry
from protocol.client import PATIENCE, Dialect, Engine
from protocol.option import Value

FROZEN = getattr(sys, "frozen", False)
ROOT = Path(__file__).resolve().parent.parent


def default_dialect(game: str) -> Dialect:
    return registry.load(game).dialect


def engine_command(game: str) -> list[str]:
    """What runs our engine, under `environment()`."""
    if FROZEN:
        program = Path(sys.executable).resolve()
        return [str(program.with_name(f"plyworks-{game}{'.exe' if sys.platform == 'win32' else ''}"))]
    return [sys.executable, "-P", "-m", f"adapters.{game}.main"]  # -P: import nothing from the working folder


def environment(ours: bool = True) -> dict[str, str]:
    """The environment for an engine. Ours is given this copy of the packages; others get nothing of it."""
    env = dict(os.environ)
    if FROZEN:
        env["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    elif ours:
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), env.get("PYTHONPATH")]))
    return env


def start_engine(game: str, options: Mapping[str, Value] | None = None, patience: float = PATIENCE) -> Engine:
    """Our engine for the game, ready to search."""
    return Engine(engine_command(game), default_dialect(game), options, env=environment(), patience=patience)
