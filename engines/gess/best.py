"""The style `best`: the shared alpha-beta with Gess's pruning parameters."""

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.game import Game
from plyworks.engines.core.tuning import Tuning
from plyworks.engines.gess.game import Gess
from plyworks.engines.gess.weights import FITTED, Weights

TUNING = Tuning(
    max_height=64,
    follow_size=400,
    aspiration=50,
    threat_extension=2,
    static_depth=6,
    static_margin=70,
    razor_margin=180,
    null_reduction=3,
    iir_depth=4,
    late_moves=12,
    late_growth=48,
    futility_base=40,
    futility_margin=50,
    quiet_loss=30,
    reduction_scale=512,
    reduction_base=700,
    quiescence_plies=6,
    quiescence_margin=100,
)


class Best(AlphaBeta):
    def __init__(self, tuning: Tuning = TUNING, weights: Weights = FITTED) -> None:
        super().__init__(tuning)
        self.weights = weights

    def searched_game(self, game: Game) -> Game:
        twin = game.copy()
        assert isinstance(twin, Gess)
        twin.set_weights(self.weights)
        return twin
