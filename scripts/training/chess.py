"""The recipe for chess."""

from functools import cache
from pathlib import Path
from random import Random

from plyworks.engines.chess.neural import INPUTS, NeuralChess
from plyworks.engines.chess.syzygy.prober import Prober
from plyworks.engines.chess.syzygy.tablebase import Tablebase
from plyworks.engines.core.errors import InputError
from plyworks.engines.core.network import shipped_network
from scripts.training.labeller import Labeller
from scripts.training.nnue import Teacher
from scripts.training.recipe import NetworkRecipe, Recipe
from scripts.training.shards import Settings, Shard
from scripts.training.starts import varied_start

load_teacher = cache(Teacher)


def teach(settings: Settings, seed: int) -> Shard:
    tables = Tablebase(settings["tables"]) if settings["tables"] else None
    prober, pieces = (Prober(tables), tables.max_pieces) if tables else (None, 0)
    labeller = Labeller(load_teacher(Path(settings["teacher"])), prober, seed, settings["samples"])
    random, games = Random(seed), 0
    while labeller.count < settings["samples"]:
        labeller.play(*varied_start(random, shipped_network("chess", INPUTS), pieces))
        if (games := games + 1) == 1000 and not labeller.count:
            raise InputError("1,000 games gave no position to learn from")
    return Shard(*labeller.runs(), labeller.count, games)


RECIPE = Recipe(
    scale=200,
    network=NetworkRecipe(INPUTS, 8, NeuralChess.network_inputs, teach=teach, king_word=10, steepness=1.5),
    is_calm=lambda game: game.is_calm(),
    is_stale=lambda game: game.diagram().clock >= 30,
)
