"""UCT on games that it knows nothing of."""

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.mcts import Playout, Tree
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.uct import Uct
from tests.games import load


def search(game, seed=1, multipv=1, **limits):
    player, reports = Uct(), []
    player.configure(Settings(seed=seed, multipv=multipv))
    player.choose(game, Limits(**limits), Clock(), reports.append)
    return reports


def test_it_converges_on_the_only_winning_move():
    adapter = load("chomp", Rows=3, Columns=4)
    game = adapter.start()
    report = search(game, nodes=100_000)[-1]
    assert (adapter.format_move(report.pv[0]), report.nodes) == ("c2", 100_000)
    assert report.score > 300 and game.key == adapter.start().key


def test_a_seed_repeats_the_search_and_multipv_is_in_order():
    game = load("chomp").start()
    reports = search(game, multipv=3, nodes=2000)
    assert reports == search(game, multipv=3, nodes=2000) != search(game, seed=2, multipv=3, nodes=2000)
    assert [report.line for report in reports] == [1, 2, 3]
    assert reports[0].score >= reports[1].score >= reports[2].score


def test_only_a_game_clock_cuts_an_only_move_short():
    game, reports = load("chomp").start(), []
    for is_game_clock in (True, False):
        clock = Clock(1e6, 1e6, is_game_clock=is_game_clock)
        Uct().choose(game, Limits(nodes=9000, moves=(game.moves()[-1],)), clock, reports.append)
    assert [report.nodes for report in reports] == [2000, 9000]


def test_a_full_tree_goes_on_playing_out():
    game = load("chomp").start()
    tree = Tree(Playout(game, 1), game.moves(), 0)
    tree.grow(5000, Clock())
    assert (tree.playouts(), tree.fullness(), tree.deepest) == (5000, 1000, 1)
