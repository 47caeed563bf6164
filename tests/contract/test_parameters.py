"""Every search parameter is a hidden option."""

from random import Random

import pytest

from plyworks.engines.core.parameters import TUNABLE, value_range
from tests.process import converse, field, starting

SEARCHED = ["chess", "checkers", "gomoku", "gess", "pentago"]


def searched_nodes(game, *lines):
    return field(starting("info depth", converse(game, *lines, "go depth 6"))[-1], "nodes")


@pytest.mark.parametrize("game", ["chess", "checkers", "gess"])
def test_a_parameter_changes_the_search_and_is_not_listed(game):
    assert searched_nodes(game, "setoption name lmr_base value 3000") != searched_nodes(game)
    assert not [line for line in converse(game, "ugi") if "lmr_base" in line]


def test_a_value_out_of_range_is_refused():
    [line] = converse("chess", "setoption name lmr_history_divisor value 0")
    assert "takes a whole number from 1" in line


@pytest.mark.parametrize("game", SEARCHED)
def test_any_values_in_range_give_a_move(game):
    random, lines = Random(1), []
    for _ in range(12):
        for name in TUNABLE:
            low, high = value_range(name)
            lines.append(f"setoption name {name} value {random.choice([low, high, min(low + 3, high)])}")
        lines.append("go nodes 5000")
    answers = converse(game, *lines)
    assert len(starting("bestmove", answers)) == 12 and not starting("info string error", answers)
