"""The style `best`: the shared alpha-beta, with gomoku's pruning."""

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.parameters import SearchParameters

PARAMETERS = SearchParameters(
    aspiration_window=40,
    one_reply_extension=1,
    rfp_depth=7,
    rfp_margin=90,
    razor_margin=200,
    nmp_reduction=3,
    nmp_margin=300,
    iir_depth=5,
    singular_depth=7,
    singular_margin=96,
    lmp_base=3,
    lmp_scale=10,
    lmr_scale=800,
    lmr_base=800,
    qsearch_plies=0,
    qsearch_margin=1,
)


class Best(AlphaBeta):
    def __init__(self) -> None:
        super().__init__(PARAMETERS)
