"""The style `best`, and how the shared search prunes in chess."""

from collections.abc import Callable
from dataclasses import replace

from plyworks.engines.chess.centipawns import centipawns
from plyworks.engines.chess.game import Chess
from plyworks.engines.chess.neural import NeuralChess
from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.game import Game
from plyworks.engines.core.network import Network
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Limits, Report, Reporter

PARAMETERS = SearchParameters(
    max_height=200,
    continuation_size=768,
    correction_keys=3,
    fetch_ahead=1,
    aspiration_window=8,
    check_extension_depth=2,
    singular_depth=6,
    singular_margin=12,
    triple_margin=60,
    rfp_depth=9,
    rfp_margin=50,
    rfp_correction=8,
    razor_margin=200,
    nmp_reduction=4,
    nmp_margin=130,
    nmp_moves=14,
    nmp_deficit=300,
    probcut_margin=140,
    iir_depth=4,
    lmp_base=4,
    lmp_scale=16,
    futility_base=100,
    futility_margin=65,
    history_margin=2200,
    see_quiet_margin=22,
    see_noisy_margin=90,
    noisy_futility_base=100,
    spare_threats=1,
    lmr_scale=400,
    lmr_base=750,
    lmr_correction=12,
    lmr_deep_entry=300,
    lmr_lead=180,
    lmr_lead_margin=300,
    lmr_replies=400,
    hindsight_margin=70,
    cutoff_bonus_margin=60,
    eval_bonus_scale=6,
    eval_bonus_offset=30,
    lmr_bonus_scale=60,
    qsearch_margin=100,
    qsearch_moves=3,
)


class Best(AlphaBeta):
    """`network` gives the current one, which may change between searches."""

    def __init__(self, network: Callable[[], Network]) -> None:
        super().__init__(PARAMETERS)
        self.network = network
        self.last_network = network()

    def choose(self, game: Game, limits: Limits, clock: Clock, report: Reporter) -> int:
        if self.network() is not self.last_network:
            self.last_network = self.network()
            self.new_game()  # the table holds the other network's scores
        assert isinstance(game, Chess)
        root = game.diagram()

        def show(line: Report) -> None:
            report(replace(line, score=centipawns(line.score, root)))

        return super().choose(game, limits, clock, show)

    def searched_game(self, game: Game) -> Game:
        assert isinstance(game, Chess)
        return game.replay_on(NeuralChess(game.start, self.last_network))
