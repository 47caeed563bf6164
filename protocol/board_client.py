"""What the clients share whose protocols have a notation of their own, and so must know the game."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from plyworks.engines.core.game import Game
from plyworks.protocol.adapter import Adapter
from plyworks.protocol.client import PATIENCE, Client
from plyworks.protocol.greeting import Greeting
from plyworks.protocol.option import Value
from plyworks.protocol.replay import Replayer


class BoardClient(Client):
    """Takes and gives positions and moves in our notation. `adapter` holds the rules."""

    protocol: ClassVar[str]  # as users type it
    greeting: ClassVar[Greeting]

    def __init__(
        self,
        command: Sequence[str],
        adapter: Adapter[Any],
        options: Mapping[str, Value] | None = None,
        *,
        env: Mapping[str, str] | None = None,
        patience: float = PATIENCE,
        others: Mapping[str, Greeting] | None = None,
    ) -> None:
        self.adapter = adapter
        self._replayer = Replayer(adapter)
        super().__init__(command, self.greeting, options, env, patience, others)

    def _replay(self, position: str | None, moves: Sequence[str]) -> Game:
        return self._replayer.replay(position, list(moves))
