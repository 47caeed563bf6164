from random import Random

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.gomoku.coordinates import cell_of
from plyworks.engines.gomoku.variant import Rule
from tests.engines.gomoku.referee import STEPS, Referee, board, crowded_game, names
from tests.games import load
from tests.reference import reference_rows

BASIC = ("basic-one", "basic-two", "defensive")


def style(name, seed=1):
    player = load("gomoku").styles()[name]()
    player.configure(Settings(hash_mb=1, seed=seed))
    return player


def choose(player, game, **limits):
    return player.choose(game, Limits(**limits), Clock(), lambda _: None)


def choices(name, game):
    return names(style(name).best_moves(game, game.moves())[0])


def count_windows(referee, move, side):
    (x, y), counts = cell_of(move), {}
    for dx, dy in STEPS:
        for start in range(-4, 1):
            window = [referee.stones.get((x + i * dx, y + i * dy), "wall") for i in range(start, start + 5)]
            own, enemy = window.count(side), window.count(1 - side)
            if "wall" not in window and not (own and enemy):
                name = f"own{own}" if own else f"opp{enemy}" if enemy else "empty"
                counts[name] = counts.get(name, 0) + 1
    return counts


def test_reference_choices():
    adapter = load("gomoku", BoardSize=19)
    for moves, *expected in map(dict.values, reference_rows("gomoku/basic_styles.tsv")):
        game = adapter.start()
        for move in moves.split():
            game.play(adapter.parse_move(game, move))
        assert [choices(name, game) for name in BASIC] == [set(squares.split()) for squares in expected]


@pytest.mark.parametrize("name", BASIC)
def test_choices_agree_with_a_plain_count(name):
    fields = [field.split(" + ") for field in style(name).vector]
    for game in crowded_game(Random(name), Rule.RENJU, 8):
        counts = {move: count_windows(Referee(game), move, game.turn) for move in game.moves()}
        vectors = {m: [sum(c.get(term, 0) for term in terms) for terms in fields] for m, c in counts.items()}
        assert choices(name, game) == names(m for m in vectors if vectors[m] == max(vectors.values()))


def test_defensive_blocks_where_the_others_win():
    game = board("a1 b1 c1 d1", "a9 b9 c9 d9")
    assert [choices(name, game) for name in BASIC] == [{"e1"}, {"e1"}, {"e9"}]


def test_ties_are_broken_at_random():
    assert len({choose(style("basic-two", seed), board("h8", turn=1)) for seed in range(1, 60)}) == 8


def test_pvs_wins_soonest_and_blocks_even_without_time():
    for nodes in (0, None):
        assert names([choose(style("pvs"), board("a1 b1 c1 d1 g7 h7 i7", "a9 b9 c9 d9"), nodes=nodes)]) == {
            "e1"
        }
        assert names([choose(style("pvs"), board("g7 h7 i7", "a9 b9 c9 d9"), nodes=nodes)]) == {"e9"}


@pytest.mark.parametrize(("strong", "weak"), [("pvs", "basic-one"), ("best", "basic-two")])
def test_searching_styles_win(strong, weak):
    game, players = load("gomoku").start(), [style(strong), style(weak)]
    while game.result() is Result.NONE:
        game.play(choose(players[game.turn], game, nodes=20_000))
    assert game.result() is Result.P1_WIN
