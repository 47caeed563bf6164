"""Skill Level changes the move that is played, and nothing else."""

from collections import Counter

import chess
import pytest

from plyworks.adapters.registry import GAMES
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Report, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.core.skill import Handicap, Handicapped, weights
from tests.claims import best_player, last_report
from tests.games import SCALE, load
from tests.process import converse, starting


def weak(adapter, level, seed, style="best"):
    player = Handicapped(adapter.styles()[style], adapter.handicap)
    player.configure(Settings(hash_mb=1, skill=level, seed=seed))
    return player


def move(player, game):
    return player.choose(game, Limits(), Clock(is_game_clock=True), lambda _: None)


@pytest.mark.parametrize("game", GAMES)
def test_the_analysis_is_that_of_full_strength(game):
    def analysis(level):
        lines = converse(game, f"setoption name Skill Level value {level}", "go depth 5")
        return [(line.partition(" nps ")[0], line.partition(" pv ")[2]) for line in starting("info", lines)]

    assert analysis(5) == analysis(20) != []


@pytest.mark.parametrize("name", GAMES)
def test_a_much_higher_level_wins(name):
    adapter, points = load(name), 0
    for seed in range(1, 9):
        game, side = adapter.start(), seed % 2
        players = {side: weak(adapter, 12, seed), 1 - side: weak(adapter, 0, seed)}
        while game.result() is Result.NONE:
            game.play(move(players[game.turn], game))
        points += game.result().points(side)
    assert points >= 6


def test_worse_moves_are_rarer_and_a_distant_loss_is_overlooked_sooner():
    lines = [
        Report((1,), 50),
        Report((2,), -50),
        Report((3,), mate=-12),
        Report((4,), -19_994),
        Report((5,), mate=-2),
    ]
    chances = weights(lines, Handicap(3, 300))
    assert chances == sorted(set(chances), reverse=True)


def test_a_style_without_scores_is_weakened_too():
    adapter = load("gomoku")
    game = adapter.parse_position("9/9/9/9/wbbbb4/9/9/www6/9 b")
    for level, least, most in (0, 3, 25), (19, 37, 40):
        moves = Counter(move(weak(adapter, level, seed, "basic-two"), game) for seed in range(1, 41))
        assert least <= moves[adapter.parse_move(game, "f5")] <= most


def hangs_queen(adapter, game, played):
    """Whether a capture of the mover's queen then wins more than a rook."""
    game.play(played)
    board = chess.Board(adapter.format_position(game))
    takers = board.generate_legal_moves(to_mask=board.pieces_mask(chess.QUEEN, not board.turn))
    hangs = any(game.see_at_least(adapter.parse_move(game, taker.uci()), 600) for taker in takers)
    game.undo()
    return hangs


def test_a_club_player_gives_no_queen_away_in_the_opening():
    """For nothing: a search would have kept it, and finds no compensation."""
    adapter, judge = load("chess", UCI_LimitStrength=True, UCI_Elo=1350), best_player(load("chess"))
    for seed in range(1, 50 * SCALE + 1):
        game, player = adapter.start(), weak(adapter, 20, seed)
        while game.ply < 30 and game.result() is Result.NONE:
            played = move(player, game)
            best = hangs_queen(adapter, game, played) and last_report(judge, game, depth=6)
            if best and not hangs_queen(adapter, game, best.pv[0]):
                score = last_report(judge, game, depth=6, moves=(played,)).score
                assert score > min(best.score - 400, -400), adapter.format_position(game)
            game.play(played)
