"""The two searching styles."""

from collections.abc import Callable

from engines.chess.game import Chess
from engines.chess.neural import NeuralChess
from engines.chess.tuning import TUNING
from engines.core.alphabeta import AlphaBeta
from engines.core.clock import Clock
from engines.core.game import Game
from engines.core.network import Network
from engines.core.player import Limits, Reporter


class Best(AlphaBeta):
    """`network` gives the current one, which may change between searches."""

    def __init__(self, network: Callable[[], Network]) -> None:
        super().__init__(TUNING)
        self.network = network
        self.last_network = network()

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        if self.network() is not self.last_network:
            self.last_network = self.network()
            self.new_game()  # the table holds the other network's scores
        return super().choose(game, limits, clock, report)

    def searched_game(self, game: Game) -> Game:
        assert isinstance(game, Chess)
        return game.replay_on(NeuralChess(game.start, self.last_network))


class Pesto(AlphaBeta):
    def __init__(self) -> None:
        super().__init__(TUNING)

    def searched_game(self, game: Game) -> Game:
        assert isinstance(game, Chess)
        return game.replay_on(Chess(game.start))
