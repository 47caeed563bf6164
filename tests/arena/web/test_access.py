"""The board on a phone, by keyboard, and as a screen reader meets it."""

import time

import pytest

from plyworks.adapters.registry import GAMES
from tests.arena.web.drivers import Visitor


@pytest.fixture(scope="module")
def phone(browser, server):
    tab = Visitor(browser, server, viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    yield tab
    tab.page.context.close()
    assert not tab.errors


def swipe(phone, start, end, held):
    """The finger rests for `held` seconds. Events carry their own times, whatever the machine's speed."""
    phone.page.evaluate("scrollTo(0, 0)")
    tools, now = phone.page.context.new_cdp_session(phone.page), time.time()
    (x, y), (to_x, to_y) = phone.place(start), phone.place(end)

    def touch(kind, delay, *points):
        tools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + delay}
        )

    touch("touchStart", 0, {"x": x, "y": y})
    for share in (0.25, 0.5, 0.75, 1):
        touch("touchMove", held + share / 10, {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share})
    touch("touchEnd", held + 1)
    phone.settle()


@pytest.mark.parametrize(
    ("game", "start", "end", "move"), [("gomoku", "h4", "h9", "h9"), ("chess", "e2", "e4", "e4")]
)
def test_a_swipe_scrolls_and_a_finger_that_rests_first_moves(phone, game, start, end, move):
    phone.start(game)
    swipe(phone, start, end, held=0)
    phone.page.wait_for_function("() => scrollY > 0")
    assert (phone.moves(), phone.count(".picked")) == ([], 0)
    swipe(phone, start, end, held=0.4)
    assert (phone.moves(at_least=1), phone.page.evaluate("scrollY")) == ([move], 0)


@pytest.mark.parametrize("game", GAMES)
def test_coordinates_can_be_read_on_a_phone(phone, game):
    phone.open(game)
    sizes = phone.page.locator("#board .backdrop text").evaluate_all(
        "all => all.map(node => parseFloat(getComputedStyle(node).fontSize) * node.getScreenCTM().a)"
    )
    assert min(sizes) >= 10


def test_pentagos_prompt_is_whole_on_a_phone(phone):
    phone.start("pentago")
    phone.page.evaluate("scrollTo(0, 0)")
    phone.page.touchscreen.tap(*phone.place("a6"))
    phone.page.wait_for_selector("#prompt:text-is('Choose a quadrant to swap')")
    for part in ("#prompt", "#cancel"):
        box = phone.page.locator(part).bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360
        assert phone.page.locator(part).evaluate("node => node.scrollWidth <= node.clientWidth")


def under_cursor(visitor):
    return visitor.page.get_attribute(
        "#" + visitor.page.get_attribute("#board", "aria-activedescendant"), "aria-label"
    )


def strike(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)
    visitor.settle()


def test_a_promotion_by_keyboard_alone_with_every_cell_named(newcomer):
    tab = newcomer()
    tab.start("chess", "7k/2P5/8/8/8/8/8/K7 w - - 0 1")
    board = tab.page.get_by_role("grid", name="Chess board")
    assert board.get_by_role("gridcell").count() == 64
    assert board.get_by_role("gridcell", name="h8, Black king").count() == 1
    tab.page.focus("nav a >> nth=-1")
    strike(tab, "Tab ArrowLeft ArrowUp ArrowUp ArrowUp")
    assert under_cursor(tab) == "c7, White pawn, can be chosen"
    strike(tab, "Enter ArrowUp ArrowUp Space Tab Enter")
    assert (tab.moves(), tab.text("#announcement")) == (["c8=R+"], "White played c8=R+")
    strike(tab, "ArrowRight")
    assert under_cursor(tab) == "d8, empty"


def test_a_click_on_the_board_leaves_the_arrow_keys_to_the_move_list(visitor):
    visitor.start("chess")
    visitor.type("e4")
    visitor.click("e7 e5")
    strike(visitor, "ArrowLeft")
    assert visitor.current() == "e4"
