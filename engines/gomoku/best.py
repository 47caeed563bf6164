"""The style `best`: the shared alpha-beta, with gomoku's pruning."""

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.tuning import Tuning

TUNING = Tuning(
    aspiration=40,
    lone_reply_extension=1,
    static_depth=7,
    static_margin=90,
    razor_margin=200,
    null_reduction=3,
    null_margin=300,
    iir_depth=5,
    singular_depth=7,
    singular_margin=96,
    late_moves=3,
    late_growth=10,
    reduction_scale=800,
    reduction_base=800,
    quiescence_plies=0,
    quiescence_margin=1,
)


class Best(AlphaBeta):
    def __init__(self) -> None:
        super().__init__(TUNING)
