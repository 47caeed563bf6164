"""The style `pesto`."""

from plyworks.engines.chess.best import PARAMETERS
from plyworks.engines.chess.game import Chess
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.game import Game


class Pesto(AlphaBeta):
    def __init__(self) -> None:
        super().__init__(PARAMETERS)

    def searched_game(self, game: Game) -> Game:
        assert isinstance(game, Chess)
        return game.replay_on(Chess(game.start))
