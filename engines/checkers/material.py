"""The style `material`."""

from typing import cast

from plyworks.engines.checkers.best import FOLLOW_SIZE
from plyworks.engines.checkers.rules import Checkers
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.game import Game
from plyworks.engines.core.tuning import Tuning


class MaterialCounter(AlphaBeta):
    """Full-width alpha-beta with move ordering, on material alone."""

    def __init__(self) -> None:
        super().__init__(Tuning(follow_size=FOLLOW_SIZE))

    def searched_game(self, game: Game) -> Game:
        return cast(Checkers, game).plain_copy()
