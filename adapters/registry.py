"""The games. Each name is a package here, whose `adapter` module has an `ADAPTER` class."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the build reads GAMES before anything is compiled
    from plyworks.protocol.adapter import Adapter

GAMES = ("chess", "checkers", "gomoku", "gess", "pentago", "chomp")


def load(game: str) -> "Adapter[Any]":
    """A new adapter, with default options."""
    adapter: Adapter[Any] = import_module(f"plyworks.adapters.{game}.adapter").ADAPTER()
    return adapter
