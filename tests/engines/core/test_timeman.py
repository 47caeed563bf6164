import pytest

from plyworks.engines.core.timeman import allot

OVERHEAD = 0.01


@pytest.mark.parametrize(("increment", "reserve"), [(0, 0.22), (0.005, 0.115), (0.01, 0.01), (0.1, 0.01)])
def test_the_clock_keeps_the_overhead_that_the_increment_does_not_cover(increment, reserve):
    assert allot(1, increment, None, OVERHEAD)[0] == pytest.approx(
        (1 - reserve) / 23 + 0.75 * max(increment - OVERHEAD / 2, 0)
    )


def test_a_clock_within_its_reserve_still_gets_a_short_search():
    assert 0 < allot(0.1, 0, None, OVERHEAD)[1] < OVERHEAD / 2
    assert allot(OVERHEAD, 0, None, OVERHEAD) == (0, 0)


def test_the_last_move_before_a_control_keeps_one_overhead():
    soft, hard = allot(0.11, 0, 1, OVERHEAD)
    assert (soft, hard) == pytest.approx((0.05, 0.07))
