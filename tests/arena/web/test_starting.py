"""Sides, levels, clocks and resigning, in real Chromium."""

import pytest

from plyworks.adapters import records
from plyworks.arena.shared.seat import BEGINNERS_LEVEL
from tests.arena.web.drivers import eventually


def saved(visitor):
    (tree,) = records.read(visitor.save())
    return tree


@pytest.fixture
def timed(newcomer):
    """A tab whose time jumps when it is told to."""
    tab = newcomer()
    tab.page.clock.install()
    tab.reload()
    return tab


def test_a_new_game_seats_both_sides_before_anything_moves(newcomer):
    tab = newcomer()
    assert tab.page.input_value("#level-1") == str(BEGINNERS_LEVEL)
    tab.choose(style_0="best")
    assert (tab.text("#status"), tab.moves()) == ("Paused, White to move", [])
    tab.new_game("chess", side=1, level=5)
    tab.moves(at_least=1)
    assert (tab.text("#status"), tab.page.input_value("#style-1")) == ("Black to move", "human")
    assert tab.place("a1")[1] < tab.place("a8")[1]
    assert saved(tab).players[0] == "Plyworks (best, level 5)"


def test_resigning_asks_is_kept_and_can_be_undone(visitor):
    visitor.start("chess")
    visitor.type("e4 e5 Qh5")
    visitor.press("#undo")
    visitor.press("#resign")
    assert visitor.answer(True) == "Resign as White?"
    visitor.reload()
    assert visitor.text("#status") == "Black wins: White resigned"
    tree = saved(visitor)
    assert (tree.result, tree.tags["Termination"], len(tree.moves)) == ("p2win", "normal", 2)
    assert "Qh5" in visitor.variations()
    visitor.press("#undo")
    visitor.type("Nf3")
    assert (visitor.moves(), saved(visitor).result) == (["e4", "e5", "Nf3"], "none")


def test_a_clock_counts_pauses_and_runs_out(timed):
    timed.new_game("chess", side="01", clock="1800+20")
    timed.page.clock.fast_forward("10:00")
    timed.type("e4")
    timed.press("#toggle")
    timed.page.clock.fast_forward("40:00")
    assert timed.text("#status") == "Paused, Black to move"
    timed.press("#toggle")
    timed.page.clock.fast_forward("30:00")
    timed.page.wait_for_selector("#status:text-is('White wins: Black ran out of time')")
    assert timed.texts("#clocks span")[1] == "0:00"
    tree = saved(timed)
    assert (tree.result, tree.tags["Termination"]) == ("p1win", "time forfeit")
    assert 900 < tree.root.end().clock() <= 1220


def test_an_engine_that_is_not_thinking_loses_no_time(timed):
    timed.new_game("chess", side=0, clock="1800+20")
    timed.type("e4")
    timed.moves(at_least=2)
    timed.press("#undo")
    timed.keys("ArrowRight")
    timed.page.clock.fast_forward("31:00")
    assert (timed.count("#clocks .running"), timed.text("#status")) == (0, "Paused, Black to move")


def test_a_bare_king_does_not_win_on_time(timed):
    timed.start("chess")
    timed.press("#new")
    timed.choose(setup_clock="1800+20")
    timed.page.fill("#start", "7k/8/8/8/8/8/8/KQ6 w - - 0 1")
    timed.press("#begin")
    timed.page.clock.fast_forward("31:00")
    timed.page.wait_for_selector("#status:text-is('Draw: White ran out of time, but Black cannot win')")


def test_a_faster_speed_does_not_wait_out_the_old_delay(timed):
    timed.start("chess")
    timed.type("e4 e5")
    timed.keys("Home")
    timed.page.locator("#speed").fill("-2")
    timed.page.clock.pause_at(timed.page.evaluate("Date.now()") / 1000 + 3600)
    timed.page.click("#toggle", force=True)
    eventually(lambda: timed.page.get_attribute("#toggle", "aria-label") == "Pause")
    timed.page.locator("#speed").fill("4")
    timed.page.clock.run_for(100)
    assert timed.current() == "e4"


def test_chess960_is_drawn_once_or_chosen_by_number(newcomer):
    tab, starts = newcomer(), set()
    for _ in range(4):
        tab.start("chess", UCI_Chess960="true")
        starts.add(saved(tab).position)
    last = saved(tab).position
    tab.type("a3")
    tab.reload()
    assert (len(starts) > 1, saved(tab).position) == (True, last)
    tab.start("chess", "0", UCI_Chess960="false")
    tree = saved(tab)
    assert (tree.position[:8], tree.options["UCI_Chess960"]) == ("bbqnnrkr", "true")
