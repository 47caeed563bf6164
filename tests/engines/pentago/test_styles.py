"""The solver and the styles, against brute force and reference endgames."""

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.pentago.best import Best
from plyworks.engines.pentago.mcts import Mcts, least_dangerous
from plyworks.engines.pentago.playout import WinAwarePlayout
from plyworks.engines.pentago.prover import Prover
from plyworks.engines.pentago.rules import PentagoRules
from plyworks.engines.pentago.solver import Solver
from tests.engines.pentago.positions import random_positions
from tests.games import SCALE, load
from tests.reference import reference_rows

ADAPTER = load("pentago")
WINS = (Result.P1_WIN, Result.P2_WIN)


def after_each_move(game):
    for move in game.moves():
        game.play(move)
        try:
            yield move
        finally:
            game.undo()


def brute_force(game, attacker, plies, known):
    """Whether the attacker wins within so many plies, by the rules alone."""
    if game.result() is not Result.NONE or not plies:
        return game.result() is WINS[attacker]
    key = (game.key, attacker, plies)
    if key not in known:
        known[key] = goal = game.turn != attacker
        for move in game.moves():
            game.play(move)
            known[key] = brute_force(game, attacker, plies - 1, known)
            game.undo()
            if known[key] != goal:
                break
    return known[key]


def think(player, game, **limits):
    reports = []
    player.configure(Settings(hash_mb=2, seed=1))
    move = player.choose(game, Limits(**limits), Clock(), reports.append)
    assert reports[-1].pv[0] == move
    return reports[-1]


@pytest.mark.parametrize(("empty_cells", "plies", "count"), [(2, 2, 40), (5, 5, 40), (8, 6, 8), (15, 3, 10)])
def test_the_solver_agrees_with_brute_force(empty_cells, plies, count):
    solver = Solver(0.01)
    for game in random_positions(count * SCALE, empty_cells, seed=plies):
        plain, known = PentagoRules(*game.state()), {}
        for attacker in range(2):
            for horizon in range(1, plies + 1):
                truth = brute_force(plain, attacker, horizon, known)
                assert all(
                    game.wins(solver, attacker, horizon, quiet_moves) <= truth for quiet_moves in (0, 1)
                )
                assert game.wins(solver, attacker, horizon) == truth, ADAPTER.format_position(game)


def test_reference_endgames():
    for row in reference_rows("pentago/endgames.tsv"):
        game, best = ADAPTER.parse_position(row["fen"]), set(row["best_moves"].split())
        report = think(Best(), game)
        assert (report.reason, ADAPTER.format_move(report.pv[0]) in best) == (
            f"proved a {row['value']}",
            True,
        )
        prover = Prover(game, game.moves(), Solver(2))
        keeps = prover.wins if row["value"] == "win" else lambda move, prover=prover: not prover.loses(move)
        assert {ADAPTER.format_move(move) for move in game.moves() if keeps(move)} == best


def test_best_proves_the_value_and_its_move_keeps_it():
    reasons = set()
    for game in random_positions(400 * SCALE, 16, seed=5):
        prover = Prover(game, game.moves(), Solver(1))
        if prover.winning_move(3):
            continue
        report = think(Best(), game)
        reasons.add(report.reason)
        move, plies = report.pv[0], abs(report.mate or 0)
        if report.mate is None:
            assert not prover.winning_move() and not prover.loses(move)
        elif report.mate > 0:
            assert prover.wins(move, plies)
        else:
            assert all(prover.loses(other, plies) for other in game.moves())
            assert plies > 6 or not prover.loses(move, plies - 1)
    assert reasons == {"proved a win", "proved a draw", "proved a loss"}


def test_mate_searches_and_restricted_moves():
    game = ADAPTER.parse_position("1bwwbw/2bw2/2wb2/1w1bbb/2wbww/b1w1bw b")
    win = think(Best(), game, mate=36)
    assert ADAPTER.format_move(win.pv[0]) == "d1-tl-bl"
    assert not 0 < (think(Best(), game, mate=win.mate - 2).mate or 0) < win.mate
    others = tuple(move for move in game.moves() if move != win.pv[0])
    report = think(Best(), game, moves=others)
    assert report.pv[0] in others and (report.mate or 0) <= 0


def test_mcts_takes_a_win_of_five_plies_and_filters_by_danger():
    won = filtered = 0
    for game in random_positions(150, 20, seed=3):
        prover = Prover(game, game.moves(), Solver(1))
        if prover.winning_move(1):
            continue
        report = think(Mcts(), game, depth=6)
        if prover.winning_move(5):
            won += 1
            assert report.mate <= 5 and prover.wins(report.pv[0], report.mate)
            continue
        lasts = {move: sum(not prover.loses(move, n) for n in (1, 2, 4, 6)) for move in game.moves()}
        safest = [move for move in lasts if lasts[move] == max(lasts.values())]
        assert least_dangerous(prover, game.moves()) == safest and report.pv[0] in safest
        filtered += len(safest) < len(lasts)
    assert won and filtered


def expected_points(game):
    """Of a playout that takes a win when there is one."""
    if game.result() is not Result.NONE:
        return 1 if game.result() is Result.DRAW else 2 * (game.result() is WINS[game.turn])
    if WINS[game.turn] in [game.result() for _ in after_each_move(game)]:
        return 2
    points = [2 - expected_points(game) for _ in after_each_move(game)]
    return sum(points) / len(points)


def test_playouts_score_what_their_rule_predicts():
    predictions = set()
    for game in random_positions(120, 3, seed=4):
        playout, expected = WinAwarePlayout(game, 1), expected_points(game)
        assert sum(playout.sample() for _ in range(2000)) / 2000 == pytest.approx(expected, abs=0.08)
        predictions.add(expected)
    assert len(predictions) > 5
