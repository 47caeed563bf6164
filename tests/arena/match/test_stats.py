from math import inf, isnan

import pytest

from plyworks.arena.match.stats import Sprt, estimate

# Pairs and test, then what fastchess prints for them: Elo, its error, nElo, its error, LOS and LLR.
FASTCHESS = [
    ([6, 2, 21, 2, 9], Sprt(0, 5), (26.11, 68.90, 29.34, 76.13, 77.50, 0.09)),
    ([2, 26, 42, 21, 2], Sprt(0, 10), (-9.34, 29.09, -16.08, 49.93, 26.39, -0.32)),
    ([385, 4382, 9565, 5366, 386], Sprt(0, 2), (8.53, 1.92, 15.12, 3.40, 100, 9.36)),
    ([445, 5197, 10286, 4204, 419], Sprt(0, 2), (-8.84, 1.88, -15.83, 3.36, 0, -11.41)),
    ([442, 4771, 10302, 4662, 419], Sprt(-1.75, 0.25), (-1.31, 1.88, -2.34, 3.36, 8.60, -1.08)),
    ([393, 5119, 8818, 5441, 448], Sprt(0, 2, model="logistic"), (3.71, 1.99, 6.33, 3.39, 99.99, 5.28)),
    ([0, 6, 55, 23, 5], Sprt(0, 10, model="logistic"), (53.11, 25.06, 110.07, 51.04, 100, 2.52)),
]


@pytest.mark.parametrize(("pairs", "sprt", "printed"), FASTCHESS)
def test_figures_equal_fastchess(pairs, sprt, printed):
    found = estimate(pairs)
    figures = (found.elo, found.error, found.nelo, found.nelo_error, 100 * found.superiority, sprt.llr(pairs))
    assert tuple(round(figure, 2) for figure in figures) == printed


def test_results_that_bound_nothing():
    assert isnan(estimate([0] * 5).elo)
    assert estimate([0, 0, 0, 0, 3]).elo == inf
    assert estimate([0, 0, 3, 0, 0]).elo == 0
    assert isnan(estimate([0, 0, 3, 0, 0]).error)
    assert estimate([0, 0, 1, 0, 3]).high == inf


@pytest.mark.parametrize("model", ["normalized", "logistic"])
@pytest.mark.parametrize("elo", [0.1, 5, 100, 200])
def test_lopsided_results_decide_the_test(model, elo):
    sprt = Sprt(-elo, elo, model=model)
    assert sprt.verdict(sprt.llr([0, 0, 0, 0, 10**6])) == "H1"
    assert sprt.verdict(sprt.llr([10**6, 0, 0, 0, 0])) == "H0"
    assert sprt.llr([1, 5, 9, 5, 1]) == pytest.approx(0, abs=1e-6)
