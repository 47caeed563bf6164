"""The style `material`."""

from typing import cast

from plyworks.engines.checkers.best import CONTINUATION_SIZE
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.game import Game
from plyworks.engines.core.parameters import SearchParameters


class MaterialCounter(AlphaBeta):
    """Full-width alpha-beta with move ordering, on material alone."""

    def __init__(self) -> None:
        super().__init__(SearchParameters(continuation_size=CONTINUATION_SIZE))

    def searched_game(self, game: Game) -> Game:
        return cast(CheckersRules, game).plain_copy()
