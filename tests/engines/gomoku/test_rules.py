from random import Random

import pytest

from plyworks.engines.core.errors import IllegalMoveError, PositionError
from plyworks.engines.core.perft import perft
from plyworks.engines.core.result import Result
from plyworks.engines.gomoku.coordinates import cell_of, move_at
from plyworks.engines.gomoku.game import Gomoku
from plyworks.engines.gomoku.variant import Rule
from tests.engines.gomoku.referee import Referee, board, crowded_game, names, square
from tests.games import SCALE, load
from tests.reference import reference_rows


@pytest.mark.parametrize(
    ("black", "white", "winning_rules"),
    [
        ("c8 d8 e8 f8", "", "freestyle standard renju caro caro-overline"),
        ("c8 d8 e8 f8", "b8 h8", "freestyle standard renju"),
        ("c8 d8 e8 f8 h8", "", "freestyle caro-overline"),
        ("c8 d8 e8 f8 h8", "b8 i8", "freestyle caro-overline"),
        ("g9 g10 g11 g12", "g13", "freestyle standard renju caro caro-overline"),
    ],
)
def test_which_rows_win(black, white, winning_rules):
    for rule in Rule:
        game = board(f"{black} g8", white, rule, turn=1)
        assert game.result() is (Result.P1_WIN if rule in winning_rules.split() else Result.NONE)


def test_the_edge_closes_nothing_in_caro():
    assert board("a1 b1 c1 d1 e1", "f1", "caro", turn=1).result() is Result.P1_WIN


def test_white_wins_with_an_overline_in_renju():
    assert board("", "c8 d8 e8 f8 g8 h8", "renju").result() is Result.P2_WIN


@pytest.mark.parametrize(
    ("black", "white", "forbidden"),
    [
        ("f8 g8 h9 h10", "", True),  # two threes
        ("f8 g8 h9 h10", "e8", False),
        ("e8 f8 g8 h9 h10 h11", "d8 h12", True),  # two fours
        ("e8 g8 i8 k8", "", True),  # two fours on one line
        ("e8 f8 g8 i8 j8", "", True),  # an overline
        ("d8 e8 f8 g8 h9 h10 i9 j10", "", False),  # a five outranks all
        ("e8 f8 g8 h9 h10", "", False),  # four-three
        ("f8 g8 h9 h10 i4 i5 i6 i7 i9", "d8", False),  # one three's only open four would be an overline
    ],
)
def test_forbidden_points(black, white, forbidden):
    assert ("h8" not in names(board(black, white, "renju").moves())) == forbidden
    assert "h8" in names(board(black, white, "renju", turn=1).moves())


def test_reference_forbidden_points():
    adapter = load("gomoku", Rule="renju")
    for position, point, forbidden in map(dict.values, reference_rows("gomoku/renju_forbidden.tsv")):
        assert (point not in names(adapter.parse_position(position).moves())) == (forbidden == "true")


def test_black_with_only_forbidden_points_draws():
    game = load("gomoku", Rule="renju").parse_position("bbb1bb/wwbbww/bbwwbb/wwbbww/bbwwbw b")
    assert (game.moves(), game.root_moves(), game.result()) == ([], [], Result.DRAW)


@pytest.mark.parametrize("rule", Rule)
def test_random_games_agree_with_a_plain_referee(rule):
    random = Random(1)
    for _ in range(12 * SCALE):
        for game in crowded_game(random, rule, random.randint(6, 9)):
            referee, moves = Referee(game), game.moves()
            restricted = rule == Rule.RENJU and game.turn == 0
            empty = [cell for cell, owner in referee.stones.items() if owner is None]
            assert set(map(cell_of, moves)) == {
                c for c in empty if not (restricted and referee.is_forbidden(c))
            }
            for move in moves:
                wins = referee.wins(move, game.turn)
                game.play(move)
                assert (game.result() in (Result.P1_WIN, Result.P2_WIN)) == wins
                game.undo()


@pytest.mark.parametrize("rule", Rule)
def test_updated_patterns_equal_fresh_ones(rule):
    adapter = load("gomoku", Rule=rule)
    for size in (5, 12, 21):
        for game in crowded_game(Random(size), rule, size):
            game.play(game.moves()[0])
            game.undo()
            fresh = adapter.parse_position(adapter.format_position(game))
            assert (game.key, game.threatened) == (fresh.key, fresh.threatened)
            assert (game.pattern_codes(), game.static_score()) == (
                fresh.pattern_codes(),
                fresh.static_score(),
            )


def test_perft():
    assert perft(Gomoku(5, 6), 4) == 30 * 29 * 28 * 27


def test_bad_boards_and_moves_are_refused():
    for arguments in [(4, 15), (15, 23), (5, 5, Rule.CARO, [(move_at(5, 0), 0)])]:
        with pytest.raises(PositionError):
            Gomoku(*arguments)
    with pytest.raises(PositionError, match="both sides"):
        board("a1 a2 a3 a4 a5", "b1 b2 b3 b4 b5")
    for move in (0, square("p1"), square("a16"), square("h8"), 2**40 + 1):
        with pytest.raises(IllegalMoveError):
            board("h8").play(move)
