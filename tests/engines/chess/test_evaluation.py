from random import Random

import chess
import pytest

from plyworks.engines.chess.game import Chess
from tests.games import SCALE, load


def wander(game, seed, steps=300):
    """Plays and takes back at random, as a search does, and pauses at some of the positions."""
    random = Random(seed)
    for _ in range(steps):
        if game.history and (not game.moves() or random.random() < 0.3):
            game.undo()
        else:
            game.play(random.choice(game.moves()))
        if random.random() < 0.4:
            yield game


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "r3k2r/1P3pp1/8/4P3/3p4/8/2P3p1/R3K2R w KQkq -"])
def test_incremental_scores_equal_fresh_ones(fen):
    adapter = load("chess")
    for seed in range(5 * SCALE):
        neural = adapter.parse_position(fen)
        for game in wander(neural, seed):
            assert game.static_score() == adapter.parse_position(adapter.format_position(game)).static_score()
        for game in wander(Chess(neural.start), seed):
            assert game.static_score() == Chess(game.diagram()).static_score()


def test_scores_are_the_same_for_either_colour_and_wing():
    adapter = load("chess")
    for game in wander(adapter.start(), 1):
        board = chess.Board(adapter.format_position(game))
        swapped = adapter.parse_position(board.mirror().fen())
        assert swapped.static_score() == game.static_score()
        assert Chess(swapped.diagram()).static_score() == Chess(game.diagram()).static_score()
        if game.network_inputs():
            mirrored = adapter.parse_position(board.transform(chess.flip_horizontal).fen())
            assert mirrored.static_score() == game.static_score()


def test_pesto_figures():
    # A pawn on e7 (94 + 147) and the kings on e1 (-28) and a8 (-53), in the endgame; and 15 for the move.
    game = load("chess").parse_position("k7/4P3/8/8/8/8/8/4K3 w - -")
    assert Chess(game.diagram()).static_score() == 94 + 147 - 28 + 53 + 15


@pytest.mark.parametrize("square", [chess.A1, chess.B1, chess.C1, chess.D1])
def test_the_network_counts_a_lost_piece(square):
    adapter, board = load("chess"), chess.Board()
    board.remove_piece_at(square)
    assert adapter.parse_position(board.fen()).static_score() < -200
    assert abs(adapter.start().static_score()) < 80
