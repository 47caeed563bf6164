from random import Random

import pytest

from plyworks.adapters.gess.notation import START, format_move, format_position, parse_move, parse_position
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import PositionError
from plyworks.engines.core.perft import divide, perft
from plyworks.engines.core.result import Result
from plyworks.engines.gess.coordinates import move_ends
from plyworks.engines.gess.game import Gess
from tests.engines.gess import referee
from tests.engines.gess.referee import ring, scattered, sides
from tests.games import SCALE
from tests.reference import reference_rows


def play(game, moves):
    for text in moves.split():
        game.play(parse_move(game, text))
    return game


@pytest.mark.parametrize(
    ("rule", "counts"), [("mid", [416, 132704]), ("go", [478, 172080]), ("chess", [279])]
)
def test_perft_from_the_start(rule, counts):
    assert [perft(parse_position(START, rule), depth + 1) for depth in range(len(counts))] == counts


def test_reference_perft():
    rows = reference_rows("gess/perft.tsv")
    assert rows
    for row in rows:
        fen, replies = row.pop("fen"), row.pop("go_divide_2")
        for column, count in row.items():
            rule, depth = column.split("_")
            assert perft(parse_position(fen, rule), int(depth)) == int(count), (fen, column)
        found = [f"{format_move(move)}:{n}" for move, n in divide(parse_position(fen, "go"), 2, Clock())]
        assert sorted(found) == sorted(replies.split()), fen


@pytest.mark.parametrize("seed", range(45 * SCALE))
def test_moves_and_their_effects_match_the_plain_rules(seed):
    game = scattered(seed)
    own, enemy = sides(game)
    expected = {ends: after for ends, *after in referee.moves(own, enemy, game.rule)}
    assert sorted(map(move_ends, game.moves())) == sorted(expected)
    assert set(map(move_ends, game.winning_moves())) == referee.wins(own, enemy, game.rule)
    assert game.threatened == bool(referee.wins(enemy, own, game.rule))
    for move in game.moves():
        ours, theirs = expected[move_ends(move)]
        our_rings, their_rings = referee.rings(ours, theirs), referee.rings(theirs, ours)
        gain = len(enemy) - len(theirs) - len(own) + len(ours)
        assert game.effect(move) == (gain, len(our_rings), len(their_rings))
        game.play(move)
        assert sides(game) == (theirs, ours)
        assert set(game.rings(game.turn == 0)) == our_rings
        game.undo()


def test_the_search_is_offered_every_move_that_parries_a_threat():
    games = [
        game for game in map(scattered, range(900 * SCALE)) if game.threatened and not game.winning_moves()
    ]
    assert len(games) > 50
    for game in games:
        parries = {
            move for move in game.moves() if game.look_ahead(move)[0] and not game.loses_last_ring(move)
        }
        assert parries <= set(game.root_moves()), format_position(game)


def test_breaking_both_last_rings_loses_for_the_mover():
    game = Gess(ring(5, 5), ring(5, 8))
    move = parse_move(game, "e6-e7")
    assert game.effect(move)[1:] == (0, 0)
    assert play(game, "e6-e7").result() is Result.P2_WIN
    assert game.moves() == []


def test_a_ring_can_take_a_ring():
    assert play(Gess(ring(5, 5), ring(5, 9)), "f6-f8").result() is Result.P1_WIN


def test_third_occurrence_draws():
    game = play(Gess(ring(3, 3), ring(15, 15)), "d4-d5 p16-p15 d5-d4 p15-p16 d4-d5 p16-p15 d5-d4")
    assert game.result() is Result.NONE
    assert play(game, "p15-p16").result() is Result.DRAW


def wander(game, plies):
    """Plays safe moves that remove nothing and repeat nothing."""
    random, seen = Random(1), {game.key}
    for _ in range(plies):
        assert game.result() is Result.NONE
        count = sum(map(len, sides(game)))
        for move in random.sample(game.moves(), len(game.moves())):
            game.play(move)
            if game.moves() and not game.threatened and not game.winning_moves():  # noqa: SIM102
                if game.key not in seen and sum(map(len, sides(game))) == count:
                    break
            game.undo()
        seen.add(game.key)
    return game


def test_hundred_plies_without_a_removal_draw():
    assert wander(parse_position(START), 100).result() is Result.DRAW


def test_removing_an_own_stone_restarts_the_count():
    game = wander(parse_position(START), 99)
    game.play(next(move for move in game.moves() if game.effect(move)[0] < 0 and game.effect(move)[1]))
    assert game.result() is Result.NONE


def test_a_long_game_can_be_taken_back_and_keeps_its_count():
    game = wander(parse_position(START), 100)
    moves = game.history.copy()
    for _ in range(90):
        game.undo()
    for move in moves[10:]:
        assert game.result() is Result.NONE
        game.play(move)
    assert game.result() is Result.DRAW
    for _ in moves:
        game.undo()
    assert (format_position(game), game.key) == (START, parse_position(START).key)


@pytest.mark.parametrize("cell", [(0, 5), (5, 19), (-40, 900), (4, 4)])
def test_stones_off_the_cells_or_on_each_other_are_refused(cell):
    with pytest.raises(PositionError):
        Gess({(4, 4)}, {cell})


def test_the_most_rings_that_fit():
    centres = {(x, y) for x in range(2, 17, 2) for y in range(2, 17, 2)}
    assert set(Gess(set().union(*(ring(*centre) for centre in centres)), ()).rings(False)) == centres
