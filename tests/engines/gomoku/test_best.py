from random import Random

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.gomoku.best import Best
from plyworks.engines.gomoku.variant import Rule
from tests.engines.gomoku.referee import Referee, board, crowded_game, names, square
from tests.games import SCALE

QUIET = 2


@pytest.fixture
def player():
    player = Best()
    player.configure(Settings(hash_mb=1, seed=1))
    return player


def search(player, game, clock=None, **limits):
    reports = []
    player.choose(game, Limits(**limits), clock or Clock(), reports.append)
    return reports[-1]


def fives(game):
    referee = Referee(game)
    return [move for move in game.moves() if referee.wins(move, game.turn)]


def replies_that_stop_fives(game):
    safe = []
    for move in game.moves():
        game.play(move)
        safe += [] if fives(game) else [move]
        game.undo()
    return safe


def wins_by_force(game, plies):
    """Whether the mover wins within so many plies against every legal reply. `best` only suggests moves."""
    if plies < 1 or fives(game):
        return plies >= 1
    return any(leaves_no_escape(game, move, plies) for move in game.root_moves() if plies >= 3)


def leaves_no_escape(game, move, plies):
    game.play(move)
    blocks = game.root_moves() if game.threatened and not fives(game) else []
    forced = bool(blocks)
    for reply in dict.fromkeys([*blocks, *game.moves()]):
        if not forced:
            break
        game.play(reply)
        forced = wins_by_force(game, plies - 2)
        game.undo()
    game.undo()
    return forced


@pytest.mark.parametrize("rule", Rule)
def test_no_five_or_block_is_missed_without_time(rule, player):
    random, seen = Random(2), set()
    for _ in range(8 * SCALE):
        for game in crowded_game(random, rule, 7):
            referee = Referee(game)
            if not any(referee.wins(move, side) for move in game.moves() for side in (0, 1)):
                continue
            if needed := fives(game) or replies_that_stop_fives(game):
                seen.add(bool(fives(game)))
                assert search(player, game, Clock(0, 0), nodes=0).pv[0] in needed
    assert seen == {True, False}


@pytest.mark.parametrize("rule", Rule)
def test_claimed_wins_hold_against_every_reply(rule):
    random, claims = Random(3), 0
    while claims < 5 * SCALE:
        for game in crowded_game(random, rule, 7):
            plies = 32000 - (game.known_score() or 0)
            if plies == 3 or (plies in (5, 7) and random.random() < 0.5):
                claims += plies > 3 or rule.startswith("caro")
                assert wins_by_force(game, plies)
                break


def test_only_defences_and_useful_fours_answer_a_three():
    assert names(board("a1", "g8 h8 i8").ranked(QUIET)) == {"f8", "j8"}
    assert names(board("a1", "f8 h8 i8").ranked(QUIET)) == {"e8", "g8", "j8"}
    assert names(board("e8", "g8 h8 i8").ranked(QUIET)) == {"f8", "j8", "k8"}
    assert names(board("a5 b5 c5 d7", "g8 h8 i8").ranked(QUIET)) == {"f8", "j8", "d5"}


def test_a_caro_four_has_two_answers():
    assert names(board("c8", "d8 e8 f8 g8", "caro").root_moves()) == {"h8", "i8"}


def test_white_wins_by_forcing_a_foul():
    black, white = "f8 g8 h9 h10 m3", "j6 k5 l4"
    assert board(black, white, "renju", turn=1).known_score() == 32000 - 3
    assert board(black, white, "standard", turn=1).known_score() is None


def test_a_chain_of_fours_is_known_without_search():
    game = board("c3 d3 e3 f5 f6 g5 h6", "b3 f8 j8")
    assert game.known_score() is not None
    assert wins_by_force(game, 32000 - game.known_score())


def test_a_win_by_threats_is_found_and_played_out(player):
    game = board("h8 i9 h10", "a1 o1 a15")
    assert game.known_score() is None
    assert search(player, game, nodes=50_000).mate > 0
    while game.result() is Result.NONE:
        game.play(search(player, game, nodes=20_000).pv[0])
    assert game.result() is Result.P1_WIN


def test_unrelated_fours_cannot_put_off_a_three_for_ever():
    game = board("b2 b3 b4 n2 n3 n4 b12 b13 b14 n12 n13 n14", "b1 n1 b15 n15 g8 h8 i8", "renju")
    for name in ["b5", "b6", "n5", "n6"]:
        game.play(square(name))
    assert {"b11", "n11"} < names(game.ranked(QUIET))
    game.play(square("b11"))
    game.play(square("b10"))
    assert names(game.ranked(QUIET)) == {"f8", "j8"}
