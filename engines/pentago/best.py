"""The style `best`."""

from engines.core.alphabeta import AlphaBeta
from engines.core.tuning import Tuning

TUNING = Tuning(max_height=40, follow_size=72, aspiration=40, null_reduction=2, late_moves=8, late_growth=32, reduction_scale=500, reduction_base=500, static_depth=3, static_margin=200)


class Best(AlphaBeta):
    def __init__(self) -> None:
        super().__init__(TUNING)
