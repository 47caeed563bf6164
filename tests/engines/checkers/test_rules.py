from random import Random

import pytest

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.engines.checkers.movegen import path
from plyworks.engines.checkers.rules import CheckersRules
from plyworks.engines.core.perft import perft
from plyworks.engines.core.result import Result
from tests.engines.checkers.positions import random_position
from tests.games import SCALE

PERFT = (7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673)
adapter = ADAPTER()


def after(fen, moves=""):
    game = adapter.parse_position(fen)
    for move in moves.split():
        game.play(adapter.parse_move(game, move))
    return game


@pytest.mark.parametrize(("depth", "count"), list(enumerate(PERFT, 1)))
def test_perft(depth, count):
    assert perft(CheckersRules(), depth) == count


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("B:W6,15,24:B1,4", {"1x10x19x28"}),
        ("B:W14,15,24:B10", {"10x17", "10x19x28"}),  # the shorter capture may be chosen
        ("B:W6:B10", {"10-14", "10-15"}),  # a man does not capture backward
        ("B:W26,27:B22", {"22x31"}),  # crowning ends the move
        ("B:W26,27:BK22", {"22x31x24"}),
        ("W:W11:B7,6", {"11x2"}),
        ("B:W32:BK18", {"18-14", "18-15", "18-22", "18-23"}),
        ("B:W14,15,22,23:BK10", {"10x17x26x19x10", "10x19x26x17x10"}),
    ],
)
def test_legal_moves(fen, moves):
    assert set(map(adapter.format_move, after(fen).moves())) == moves


def test_long_captures_remove_a_piece_for_each_jump():
    game = after("B:W6,7,8,14,15,16,22,23,24:BK1,K28")
    assert max(len(path(move)) - 1 for move in game.moves()) >= 7
    for move in game.moves():
        game.play(move)
        assert len(game.position().white) == 10 - len(path(move))
        game.undo()


def test_a_circular_capture_leaves_the_king_where_it_stood():
    game = after("B:W14,15,22,23,32:BK10", "10x17x26x19x10")
    assert adapter.format_position(game) == "W:W32:BK10"


@pytest.mark.parametrize(
    ("fen", "moves", "result"),
    [
        ("B:W6:B1", "1x10", Result.P1_WIN),
        ("B:W8,11:B4", "", Result.P2_WIN),
        ("W:W5:B1", "", Result.P1_WIN),
    ],
)
def test_a_side_with_no_move_loses(fen, moves, result):
    assert after(fen, moves).result() is result


def test_the_third_occurrence_draws():
    game = after("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1")
    assert game.result() is Result.NONE
    game.play(adapter.parse_move(game, "28-32"))
    assert game.result() is Result.DRAW


def wander(game, plies):
    """Moves kings, with no repetition and no capture."""
    random, seen = Random(1), {game.key}
    for _ in range(plies):
        assert game.result() is Result.NONE
        kings = game.position().kings
        for move in random.sample(game.moves(), len(game.moves())):
            game.play(move)
            own_half = (path(move)[-1] <= 12) if game.turn else (path(move)[-1] > 20)
            if path(move)[0] in kings and own_half and game.key not in seen:
                seen.add(game.key)
                break
            game.undo()
        else:
            pytest.fail("the kings ran out of new positions")


def test_forty_moves_each_draw_unless_a_man_moves():
    game = after("B:WK29,K31,K32:BK1,K2,K3,4")
    wander(game, 80)
    assert game.result() is Result.DRAW
    game = after("B:WK29,K31,K32:BK1,K2,K3,4", "4-8")
    wander(game, 80)
    assert game.result() is Result.DRAW


def test_the_key_depends_only_on_the_position():
    random = Random(2)
    for _ in range(40 * SCALE):
        game = CheckersRules(random_position(random))
        while game.moves() and game.ply < 30:
            game.play(random.choice(game.moves()))
            assert game.key == CheckersRules(game.position()).key


@pytest.mark.parametrize("seed", range(12 * SCALE))
def test_random_games_agree_with_pydraughts(seed):
    draughts = pytest.importorskip("draughts", reason="pydraughts is not installed")
    random = Random(seed)
    game = CheckersRules(random_position(random)) if seed % 2 else CheckersRules()
    board = draughts.Board("english", adapter.format_position(game))
    while game.result() is Result.NONE:
        theirs = {tuple(move.steps_move): move for move in board.legal_moves()}
        assert sorted(theirs) == sorted(tuple(path(move)) for move in game.moves())
        assert not board.is_over()
        move = random.choice(game.moves())
        game.play(move)
        board.push(theirs[tuple(path(move))])
        assert adapter.parse_position(board.fen).position() == game.position()
    winners = {Result.P1_WIN: draughts.BLACK, Result.P2_WIN: draughts.WHITE, Result.DRAW: 0}
    assert board.winner() == winners[game.result()]
