"""Registers the toy as a seventh game, in any process that has this folder on PYTHONPATH."""

from pathlib import Path

from plyworks import adapters
from plyworks.adapters import registry

adapters.__path__.append(str(Path(__file__).parents[2]))
registry.GAMES += ("toy",)
