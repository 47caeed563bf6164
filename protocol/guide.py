"""What a newcomer is told about a game."""

from collections.abc import Mapping
from typing import NamedTuple


class Guide(NamedTuple):
    goal: str = ""
    moves: str = ""
    example: str = ""  # explains `first_move`
    first_move: str = ""  # as it is typed
    options: Mapping[str, str] = {}  # a sentence for a rule option, "Rows", or for a value, "Rule=renju"
