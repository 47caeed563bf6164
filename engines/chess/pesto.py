"""The style `pesto`."""

from engines.chess.best import TUNING
from engines.chess.game import Chess
from engines.core.alphabeta import AlphaBeta
from engines.core.game import Game


class Pesto(AlphaBeta):
    def __init__(self) -> None:
        super().__init__(TUNING)

    def searched_game(self, game: Game) -> Game:
        assert isinstance(game, Chess)
        return game.replay_on(Chess(game.start))
