"""The style `best`, and how the shared search prunes in chess."""

from collections.abc import Callable

from plyworks.engines.chess.game import Chess
from plyworks.engines.chess.neural import NeuralChess
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.network import Network
from plyworks.engines.core.player import Limits, Reporter
from plyworks.engines.core.tuning import Tuning

TUNING = Tuning(
    max_height=200,
    follow_size=768,
    facets=3,
    aspiration=8,
    threat_extension=2,
    static_depth=9,
    static_margin=50,
    razor_margin=200,
    null_reduction=4,
    null_margin=130,
    probcut_margin=140,
    iir_depth=4,
    singular_depth=6,
    singular_margin=12,
    late_moves=4,
    late_growth=16,
    futility_base=100,
    futility_margin=65,
    history_margin=2200,
    quiet_loss=22,
    noisy_loss=90,
    reduction_scale=400,
    reduction_base=750,
    quiescence_margin=100,
)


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
