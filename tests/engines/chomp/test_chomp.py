"""Chomp's solver and styles, against brute force and published results."""

from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest

from plyworks.engines.chomp import best
from plyworks.engines.chomp.best import Best, biggest_bites
from plyworks.engines.chomp.rules import Chomp
from plyworks.engines.chomp.shapes import POISON, bite, corners, decode, encode, moves_of
from plyworks.engines.chomp.solver import Solver
from plyworks.engines.chomp.symmetry import Symmetry
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from tests.games import SCALE, load
from tests.reference import reference_rows

ADAPTER = load("chomp")


def children(shape):
    return {
        (column, row): tuple(n if i < row else min(n, column) for i, n in enumerate(shape))
        for row, length in enumerate(shape)
        for column in range(length)
    }


@cache
def plies(shape):
    """The oracle: the length of a perfect game. The mover wins where it is even."""
    lengths = [1 + plies(child) for child in children(shape).values()]
    return min((n for n in lengths if n % 2 == 0), default=max(lengths, default=0))


def shapes_within(rows, columns):
    return combinations_with_replacement(range(columns, -1, -1), rows)


def think(shape, player=None, clock=None, multipv=1, **limits):
    player, reports = player or Best(lambda: 64), []
    player.configure(Settings(multipv=multipv, seed=1))
    move = player.choose(Chomp(bytes(shape)), Limits(**limits), clock or Clock(), reports.append)
    reports = reports[-reports[-1].line :]
    assert reports[0].pv[0] == move
    return reports


def solved(shape, *block_limit):
    solver = Solver(bytes(shape), *block_limit)
    assert solver.allocate(1 << 30) and solver.advance(solver.size) == solver.size
    return solver


def test_best_agrees_with_brute_force_on_every_position_within_6x7():
    for shape in filter(any, shapes_within(6, 7)):
        [report] = think(shape)
        assert report.mate == (-plies(shape) if plies(shape) % 2 else plies(shape)), shape
        assert len(report.pv) == plies(shape)
        for move in report.pv:
            before, shape = shape, children(shape)[decode(move)]
            assert plies(shape) == plies(before) - 1


@pytest.mark.parametrize("block_limit", [1, 7, 100, 10**6])
def test_the_table_of_a_ragged_shape_agrees_with_brute_force(block_limit):
    random = Random(1)
    for _ in range(12):
        shape = sorted((random.choice([0, 1, 1, 2, 2, 3, 4, 12]) for _ in range(7)), reverse=True)
        solver, stack, seen = solved(shape, block_limit), [tuple(shape)], set()
        while stack:
            if (inner := stack.pop()) not in seen:
                seen.add(inner)
                stack.extend(children(inner).values())
                assert solver.is_won(bytes(inner)) == (plies(inner) % 2 == 0)
        assert solver.size == len(seen)


@pytest.mark.parametrize(("side", "losing"), [(10, 2612), (14, 256366)])
def test_counts_of_losing_shapes(side, losing):
    assert solved([side] * side).losing.count == solved([side] * side, 5000).losing.count == losing


def test_twenty_by_twenty_is_expected_to_fit_in_4_gb():
    assert Solver(bytes([20] * 20)).memory() < 4 << 30


def test_published_first_moves():
    solvers = [solved([14] * 14), solved([16] * 15)]
    for row in reference_rows("chomp/first_moves.tsv"):
        rows, columns = int(row["rows"]), int(row["columns"])
        fitting = (s for s in solvers if rows <= len(s.shape) and columns <= s.shape[0])
        solver = next(fitting, None) or solved([columns] * rows)
        wins = solver.winning_moves(bytes([columns] * rows).ljust(len(solver.shape), b"\0"))
        assert set(map(ADAPTER.format_move, wins)) == set(row["winning_moves"].split()), row


def test_a_table_refuses_shapes_that_it_does_not_hold():
    for shape in ([4, 2], [3], [1, 2], [3, 2, 1]):
        with pytest.raises(LookupError):
            solved([3, 2]).is_won(bytes(shape))
    unfinished = Solver(bytes([13] * 13))
    assert unfinished.allocate(1 << 30) and 0 < unfinished.advance(2) < unfinished.size
    assert not unfinished.is_won(bytes([1] + [0] * 12))
    with pytest.raises(LookupError):
        unfinished.is_won(bytes([13] * 13))


def test_a_table_that_outgrows_its_memory_keeps_what_it_has_solved():
    shape = bytes([15, 12, 6, 6, 4, 2] + [1] * 8)  # far more of its shapes lose than is usual
    full, whole = Solver(shape, 100), solved(shape)
    assert not full.allocate(full.memory() - 8) and full.allocate(full.memory())
    assert 0 < full.advance(full.size) < full.size and full.is_full() and not full.advance(1)
    for after in (bite(shape, move) for move in moves_of(shape)):
        assert full.unsolved(after) or full.winning_moves(after) == whole.winning_moves(after)


def test_an_interrupted_solve_goes_on_at_the_next_search(monkeypatch):
    monkeypatch.setattr(best, "BLOCK_SHAPES", 50_000)
    player, shape = Best(lambda: 64), (13,) * 12  # 5.2 million shapes
    reports = [think(shape, player, nodes=1_000_000)[0] for _ in range(7)]
    assert reports[0].mate is None and all(report.nodes <= 1_000_000 for report in reports)
    assert ADAPTER.format_move(reports[-1].pv[0]) in ("k10", "i11") and reports[-1].mate > 0


def test_an_interrupted_solve_goes_on_after_a_move(monkeypatch):
    monkeypatch.setattr(best, "BLOCK_SHAPES", 50_000)
    player, later = Best(lambda: 64), (13,) * 10 + (12, 12)
    assert think((13,) * 12, player, nodes=3_000_000)[0].mate is None
    assert think(later, nodes=3_000_000)[0].mate is None
    [report] = think(later, player, nodes=3_000_000)
    assert (report.mate > 0) == solved(later).is_won(bytes(later))


def test_a_result_is_reported_before_the_table_is_finished_and_before_its_distance():
    shape, reports = bytes([16] * 12), []
    Best(lambda: 64).choose(Chomp(shape), Limits(depth=1), Clock(), reports.append)
    first = next(report for report in reports if report.mate)
    assert ADAPTER.format_move(first.pv[0]) == "d3" and first.nodes < Solver(shape).size
    reports.clear()
    Best(lambda: 64).choose(Chomp(bytes([10] * 9)), Limits(), Clock(), reports.append)
    assert [report.bound for report in reports] == ["lower", None]


@pytest.mark.parametrize("limit", [{"depth": 1}, {"mate": 1}, {"nodes": 10_000_000}])
@pytest.mark.parametrize("shape", [(19,) * 17, (18,) * 18, (20,) * 19, (26,) * 25])
def test_a_small_limit_waits_for_no_large_table(shape, limit):
    [report] = think(shape, Best(lambda: best.DEFAULT_MEMORY_MB), **limit)
    assert report.nodes <= 2 * best.NODES_A_PLY


@pytest.mark.parametrize("limit", [{"depth": 1000}, {"mate": 99}])
def test_many_plies_buy_no_more_than_the_most(monkeypatch, limit):
    monkeypatch.setattr(best, "NODES_A_PLY", 1000)
    [report] = think((13,) * 12, **limit)
    assert report.bound == "lower"
    assert report.nodes <= Solver(bytes([13] * 12)).size + 2 * best.MOST_PLIES * best.NODES_A_PLY


def test_more_memory_makes_a_depth_limit_wait_for_the_table(monkeypatch):
    monkeypatch.setattr(best, "MOST_SHAPES", 1000)
    monkeypatch.setattr(best, "NODES_A_PLY", 1000)
    default = best.DEFAULT_MEMORY_MB
    assert think((10,) * 9, Best(lambda: default), depth=1)[0].mate is None
    assert think((10,) * 9, Best(lambda: default + 1), depth=1)[0].mate > 0


@pytest.mark.parametrize(
    ("shape", "move"),
    [([7] * 6, "e5"), ([26] * 26, "b2"), ([26] * 2, "z2"), ([2] * 26, "b26"), ([26] + [1] * 20, "v1")],
)
def test_known_wins_need_no_time(shape, move):
    [report] = think(shape, clock=Clock(0, 0))
    assert (ADAPTER.format_move(report.pv[0]), report.mate > 0) == (move, True)


def test_no_win_is_claimed_without_a_proof():
    for limits in ({"clock": Clock(0, 0)}, {"nodes": 5000}):
        [report] = think([26] * 25, **limits)
        assert (report.mate, decode(report.pv[0])) == (None, (25, 24))


def test_a_big_bite_is_proved_on_a_board_too_large_to_solve():
    [report] = think([26, 25] + [25] * 20, depth=1)
    assert (ADAPTER.format_move(report.pv[0]), report.mate > 0) == ("a3", True)


def test_multipv_ranks_wins_before_losses():
    mates = [report.mate for report in think([10] * 8, multipv=80)]
    assert [mate > 0 for mate in mates] == [True] * 2 + [False] * 78
    assert mates[2:] == sorted(mates[2:]) and mates[-1] == -1


def test_a_lost_position_with_no_time_for_distances_still_resists():
    player = Best(lambda: 64)
    [win] = think([12] * 11, player, Clock(is_game_clock=True))
    lost = children((12,) * 11)[decode(win.pv[0])]
    [report] = think(lost, player, Clock(0, 0))
    assert report.mate < 0 and sum(children(lost)[decode(report.pv[0])]) > sum(lost) / 2


def check_claim(shape, report, is_best):
    """A line claims its move's result. The best line of a lost shape claims that of every move."""
    lengths = [1 + plies(children(shape)[decode(report.pv[0])])]
    if is_best and (report.mate < 0 or not report.bound):
        lengths.append(plies(shape))
    for length in lengths:
        assert (length % 2 == 0) == (report.mate > 0), (shape, report)
        assert length <= abs(report.mate) if report.bound else length == abs(report.mate), (shape, report)


def test_every_claim_under_any_limit_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(best, "INSTANT", 30)  # so that small shapes take the ways of large ones
    monkeypatch.setattr(best, "QUICK", 300)
    monkeypatch.setattr(best, "BLOCK_SHAPES", 20)
    monkeypatch.setattr(best, "STEP_SHAPES", 10)
    monkeypatch.setattr(best, "PROBE_SHARE", 0.2)
    random, player, kinds = Random(3), Best(lambda: 64), set()
    for _ in range(600 * SCALE):
        shape = tuple(sorted((random.randint(1, 7) for _ in range(random.randint(1, 6))), reverse=True))
        player.new_game()
        while any(shape):
            nodes, mate = int(10 ** random.uniform(0, 6)), random.choice((None, random.randrange(1, 30, 2)))
            clock = Clock(is_game_clock=random.random() < 0.3)
            reports = think(shape, player, clock, random.choice((1, 1, 3)), nodes=nodes, mate=mate)
            for report in filter(lambda report: report.mate, reports):
                check_claim(shape, report, report.line == 1)
                kinds.add((report.mate > 0, report.bound))
            assert reports[0].nodes <= nodes
            shape = children(shape)[decode(reports[0].pv[0])]
    assert kinds == {(True, None), (True, "lower"), (False, None), (False, "upper")}


def test_go_mate_proves_exactly_the_wins_within_it(monkeypatch):
    monkeypatch.setattr(best, "INSTANT", 0)
    for shape in filter(any, shapes_within(5, 5)):
        for moves in (1, 3, 6):
            [report] = think(shape, mate=2 * moves - 1)
            assert (0 < report.mate <= 2 * moves) == (plies(shape) % 2 == 0 and plies(shape) <= 2 * moves)


@pytest.mark.parametrize("limit", [{"depth": 1}, {"nodes": 30_000_000}, {"mate": 3}])
def test_a_large_lost_position_keeps_its_limit(limit):
    player = Best(lambda: 64)
    [win] = think([13] * 12, player, Clock(is_game_clock=True))
    [report] = think(children((13,) * 12)[decode(win.pv[0])], player, **limit)
    assert report.mate < 0 and report.nodes <= limit.get("nodes", best.NODES_A_PLY)


@pytest.mark.parametrize("shape", [(7,) * 6, (6,) * 6])
def test_only_a_game_clock_settles_for_a_win_that_may_be_long(monkeypatch, shape):
    monkeypatch.setattr(best, "QUICK", 0)
    monkeypatch.setattr(best, "INSTANT", 0)
    [hurried], [analysed] = (
        think(shape, clock=Clock(1e6, 1e6, is_game_clock=flag)) for flag in (True, False)
    )
    assert (hurried.bound, analysed.bound, analysed.mate) == ("lower", None, plies(shape))


def test_symmetry_mirrors_after_its_own_b2_and_wins():
    random, player = Random(2), Symmetry()
    for side in range(2, 12):
        game = Chomp(bytes([side] * side))
        assert player.choose(game, Limits(), Clock(), print) == encode(1, 1)
        game.play(encode(1, 1))
        while (move := random.choice(game.moves()[1:] or [POISON])) != POISON:
            game.play(move)
            reply = player.choose(game, Limits(), Clock(), print)
            assert decode(reply) == decode(move)[::-1]
            game.play(reply)
        game.play(POISON)
        assert game.result() is Result.P1_WIN


def test_symmetry_is_otherwise_random_but_spares_the_poison():
    player, game = Symmetry(), Chomp(bytes([4] * 4))
    player.configure(Settings(seed=1))
    game.play(encode(1, 1))  # the opponent's
    assert {player.choose(game, Limits(), Clock(), print) for _ in range(200)} == set(game.moves()) - {POISON}
    assert player.choose(Chomp(bytes([1])), Limits(), Clock(), print) == POISON


def test_bites_come_in_order_of_the_job_that_they_leave():
    shape = bytes([9, 9, 6, 2, 1, 0])
    sizes = [(Solver(bite(shape, move)).size, move) for move in moves_of(shape)]
    assert list(biggest_bites(shape)) == sorted(sizes)
    assert corners(shape) == [move for move in moves_of(shape) if sum(bite(shape, move)) == sum(shape) - 1]
