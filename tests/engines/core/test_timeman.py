import pytest

from engines.core.timeman import allot

OVERHEAD = 0.01


@pytest.mark.parametrize(("increment", "reserve"), [(0, 0.22), (0.005, 0.115), (0.01, 0.01), (1, 0.01)])
def test_the_clock_keeps_the_overhead_that_the_increment_does_not_cover(increment, reserve):
    assert allot(reserve, increment, None, OVERHEAD) == pytest.approx((0, 0))
    assert allot(reserve + 0.01, increment, None, OVERHEAD)[0] > 0


def test_the_last_move_before_a_control_keeps_one_overhead():
    soft, hard = allot(0.11, 0, 1, OVERHEAD)
    assert (soft, hard) == pytest.approx((0.05, 0.07))
