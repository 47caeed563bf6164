"""Pentago Swap's move counts, against a plain referee and the course's board class."""

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.perft import divide, perft
from tests.engines.pentago import referee
from tests.games import load
from tests.reference import reference_rows

ADAPTER = load("pentago")
CASES = {
    "the start": ("6/6/6/6/6/6 w", 1),
    "a five that the swap may break": ("wwww2/bwbbwb/wwbbbw/bwbbww/2wwww/bbbb1b w", 3),
    "a five for the opponent": ("bbbw1w/w1wbwb/bwbwwb/wb1bbw/bww1bw/wbwbwb w", 3),
    "a five for both": ("bbbw1w/wwwbww/wwwbbb/bb1bbb/wbww2/bwwbwb w", 3),
    "a diagonal through three quadrants": ("wbw1wb/wwbbww/b1bbbb/wbbbbw/wbwbw1/w1wwbw b", 3),
    "the board fills": ("wbwwbw/bwb1wb/wbwwbw/bwbbwb/w1wwbw/bwbbwb b", 3),
    "the game is over": ("wwwww1/bbbb2/6/6/6/6 b", 1),
}


@pytest.mark.parametrize("case", CASES)
def test_each_move_has_the_referees_count(case):
    position, depth = CASES[case]
    rows, side = referee.parse(position)
    other = "b" if side == "w" else "w"
    expected = {move: referee.perft(after, other, depth - 1) for move, after in referee.children(rows, side)}
    counts = divide(ADAPTER.parse_position(position), depth, Clock())
    assert {ADAPTER.format_move(move): count for move, count in counts} == expected
    assert bool(expected) == (case != "the game is over")


def test_no_game_ends_in_the_first_three_plies():
    assert perft(ADAPTER.start(), 3) == (36 * 6) * (35 * 6) * (34 * 6)


def test_reference_perft():
    for row in reference_rows("pentago/perft.tsv"):
        game = ADAPTER.parse_position(row["fen"])
        assert [perft(game, n) for n in (1, 2, 3)] == [int(row[f"perft_{n}"]) for n in (1, 2, 3)], row
