"""Table endings near the 40-move limit, and after repetitions."""

from bisect import bisect
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest

from plyworks.engines.checkers import library
from plyworks.engines.checkers.best import Best
from plyworks.engines.checkers.game import Checkers
from plyworks.engines.checkers.movegen import path
from plyworks.engines.checkers.position import SQUARES, Position
from plyworks.engines.checkers.table_file import read_dtm
from plyworks.engines.checkers.tables import EndgameTables
from plyworks.engines.core.result import Result
from tests.engines.checkers.brute_force import LIMIT, Solution, plain
from tests.engines.checkers.test_endgames import search
from tests.games import SCALE

LIKELY = 10000  # scores beyond it are wins
MEN_ROWS = 2 if SCALE == 1 else 7  # how far from their crowns men start, where brute force has to follow


def random_ending(random, pieces, men_rows):
    """Black has at least as many pieces as White."""
    squares = random.sample(SQUARES, pieces)
    split = random.randint((pieces + 1) // 2, pieces - 1)
    rows_to_go = {at: (32 - at if n < split else at - 1) // 4 for n, at in enumerate(squares)}
    men = {at for at in squares if 0 < rows_to_go[at] <= men_rows and random.random() < 0.5}
    sides = frozenset(squares[:split]), frozenset(squares[split:])
    return Checkers(Position(*sides, frozenset(squares) - men, random.randrange(2)))


def wander(random, game, plies, most_visits):
    """Makes king moves that leave the game going. Whether it could make so many."""
    visits = Counter([game.key])
    for _ in range(plies):
        for move in random.sample(game.moves(), len(game.moves())):
            game.play(move)
            is_free = game.ply == plies or not game.threatened
            if game.quiet_plies() and visits[game.key] < most_visits and is_free and game.moves():
                break
            game.undo()
        else:
            return False
        visits[game.key] += 1
    return bool(game.moves())


def endings(seed, pieces, counters, most_visits=1, men_rows=MEN_ROWS):
    random = Random(seed)
    while True:
        game = random_ending(random, random.choice(pieces), men_rows)
        if wander(random, game, random.choice(counters), most_visits):
            yield game


def sign(score):
    return (score > 0) - (score < 0)


def win_for(game):
    return Result.P2_WIN if game.turn else Result.P1_WIN


@pytest.fixture(scope="module")
def player():
    tables = library.load_folder(library.SHIPPED)
    return Best(lambda: tables)


@pytest.fixture(scope="module")
def games():
    return list(islice(endings(1, (2, 3, 3, 3), (0, 1, *range(50, LIMIT))), 800 * SCALE))


@pytest.fixture(scope="module")
def solution(games):
    return Solution(games)


def test_scores_and_moves_agree_with_brute_force(player, games, solution):
    kinds = Counter()
    for game in games:
        move, report = search(player, game)
        value = solution.value(game)
        assert sign(report.score) == value, plain(game)
        assert abs(report.score) > LIKELY or not value
        kinds[value, report.mate is not None, solution.slack(game) == 0] += 1
        game.play(move)
        assert solution.value(game) == -value
        assert abs(report.mate or 0) - 1 <= LIMIT - game.quiet_plies()
        game.undo()
    assert all(kinds[value, is_mate, True] for value in (1, -1) for is_mate in (False, True))


def test_without_dtz_a_win_that_the_count_cuts_off_is_not_trusted(games, solution, monkeypatch):
    tables = EndgameTables()
    for material in library.SHIPPED_SLICES:
        tables.add(material, read_dtm(library.SHIPPED, material))
    monkeypatch.setattr("plyworks.engines.checkers.best.add_shipped", lambda *_: None)
    player, doubts = Best(lambda: tables), 0
    for game in games:
        score = search(player, game, depth=3)[1].score
        assert abs(score) < LIKELY or sign(score) == solution.value(game)
        doubts += 0 < abs(score) < LIKELY
    assert doubts


def slowest_defence(game, solution):
    def slack_after(move):
        game.play(move)
        slack = solution.slack(game)
        game.undo()
        return slack

    return min(game.moves(), key=slack_after)


def test_wins_with_little_slack_are_converted_against_brute_force(player, games, solution):
    tight = [game.copy() for game in games if solution.value(game) == 1 and solution.slack(game) < 4]
    assert len(tight) > 20
    for game in tight:
        winner, result = game.turn, win_for(game)
        while game.result() is Result.NONE:
            game.play(search(player, game)[0] if game.turn == winner else slowest_defence(game, solution))
        assert game.result() is result


def play_on(player, game, depth):
    while game.result() is Result.NONE:
        game.play(search(player, game, depth)[0])
    return game.result()


def back(game, move):
    return next((other for other in game.moves() if path(other) == path(move)[::-1]), None)


def reached_after(walk, plies):
    """The set-up position of a walk, turn changed, as the end of its first moves played backwards."""
    walk = walk.copy()
    while walk.ply > plies:
        walk.undo()
    game = Checkers(replace(walk.position(), turn=1 - walk.turn))
    for move in reversed(walk.history):
        if not (step := back(game, move)):
            return None
        game.play(step)
    return game


def last_chances(player, seed):
    """Four-piece wins too long for a mate, at the highest counter that the engine says still wins."""
    for walk in endings(seed, (4,), (LIMIT - 1,), men_rows=7):
        if reached_after(walk, walk.ply):
            plies = bisect(range(LIMIT), False, key=partial(is_not_won, player, walk)) - 1
            if plies >= 0 and not search(player, game := reached_after(walk, plies))[1].mate:
                yield game


def is_not_won(player, walk, plies):
    game = reached_after(walk, plies)
    return not game.moves() or search(player, game)[1].score < LIKELY


def test_four_piece_wins_are_converted_from_the_highest_counter(player):
    for game in islice(last_chances(player, 2), 30 * SCALE):
        assert win_for(game) is play_on(player, game, 1)


def holds(player, game, winner):
    """Whether the winner's play beats every defence until the counter is reset. Lines may not be long."""
    if game.result() is not Result.NONE or not game.quiet_plies():
        return game.result() is not Result.DRAW
    for move in [search(player, game, 3)[0]] if game.turn == winner else game.moves():
        game.play(move)
        is_won = holds(player, game, winner)
        game.undo()
        if not is_won:
            return False
    return True


def test_a_claimed_win_meets_no_third_repetition(player):
    reports = ((game, search(player, game, 3)[1]) for game in endings(3, (3,), range(68, 76), most_visits=2))
    for game in islice((game for game, report in reports if report.score > LIKELY), 100 * SCALE):
        assert holds(player, game, game.turn), (game.setup, game.history)


def test_another_way_is_found_where_the_shortest_would_repeat(player):
    """The position after the winner's best move has stood twice."""
    doubted = 0
    for start in islice(endings(4, (3,), (0,), men_rows=0), 60 * SCALE):
        result, (best, report) = win_for(start), search(player, start)
        if (report.mate or 0) < 15:
            continue
        start.play(best)
        game, reply = Checkers(start.position()), search(player, start)[0]
        for _ in range(2):
            game.play(reply)
            game.play(back(game, best))
            game.play(back(game, reply))
            game.play(best)
        game.undo()
        doubted += search(player, game)[1].score < LIKELY
        assert play_on(player, game, 10) is result, (game.setup, game.history)
    assert doubted
