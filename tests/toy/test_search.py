"""The shared search on a game that is not chess, against plain minimax."""

from random import Random

import pytest

from plyworks.engines.core.alphabeta import AlphaBeta
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.parameters import SearchParameters
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from tests.games import SCALE, load

WIN = 100


def minimax(game, known):
    """WIN - n for a win in n plies, its negative for a loss, and 0 for a draw."""
    position = (game.mine, game.theirs)
    if position not in known:
        result = game.result()
        if result is Result.NONE:
            known[position] = max(value_of(game, move, known) for move in game.moves())
        else:
            known[position] = (
                0 if result is Result.DRAW else WIN if result == f"p{game.turn + 1}win" else -WIN
            )
    return known[position]


def value_of(game, move, known):
    game.play(move)
    value = -minimax(game, known)
    game.undo()
    return value - (value > 0) + (value < 0)


def mate(value):
    return None if value == 0 else WIN - value if value > 0 else -WIN - value


def endgames(count):
    """4x4 positions with 1 to 8 empty cells."""
    random = Random(1)
    while count:
        game, stones = load("toy", Rows=4, Columns=4).start(), random.choice((8, 8, 8, 9, 9, 10, 12, 15))
        while game.ply < stones and game.moves():
            game.play(random.choice(game.moves()))
        if game.moves():
            count -= 1
            yield game


def search(game, limits, **settings):
    player, reports = AlphaBeta(SearchParameters(aspiration_window=10)), []
    player.configure(Settings(hash_mb=1, **settings))
    return player.choose(game, limits, Clock(), reports.append), reports


@pytest.mark.parametrize("threads", [1, 2])
def test_the_search_finds_the_exact_value(threads):
    known, mates = {}, set()
    for game in endgames(60 * SCALE):
        move, reports = search(game, Limits(depth=10), threads=threads)
        assert value_of(game, move, known) == minimax(game, known)
        assert reports[-1].mate == mate(minimax(game, known))
        mates.add(reports[-1].mate)
    assert any(plies and plies < 0 and plies % 2 for plies in mates), "no mover lost by moving"


def test_multipv_gives_the_value_of_every_move():
    known = {}
    for game in endgames(20 * SCALE):
        _, reports = search(game, Limits(depth=10), multipv=16)
        found = {report.pv[0]: report.mate for report in reports[-len(game.moves()) :]}
        assert found == {move: mate(value_of(game, move, known)) for move in game.moves()}


def test_a_mate_search_proves_or_refutes():
    known = {}
    for game in endgames(40 * SCALE):
        for plies in (1, 3, 5):
            _, reports = search(game, Limits(mate=plies))
            assert (0 < (reports[-1].mate or 0) <= plies) == (minimax(game, known) >= WIN - plies)
