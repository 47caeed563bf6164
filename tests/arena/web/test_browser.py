"""The page in real Chromium, worked by mouse and touch."""

import pytest

from tests.arena.web.drivers import Visitor, eventually

OPENINGS = {
    "chess": ("e2 e4", "e4"),
    "checkers": ("f6 e5", "11-15"),
    "gomoku": ("h8", "h8"),
    "gess": ("f6 f9", "f6-f9"),
    "pentago": ("b5 f1 a6", "b5-tl-br"),
    "chomp": ("e5", "e5"),
    "toy": ("c3", "c3"),
}


@pytest.mark.parametrize("game", OPENINGS)
def test_a_move_by_mouse_gets_the_engines_reply(visitor, game):
    clicks, move = OPENINGS[game]
    visitor.start(game)
    visitor.click(clicks)
    assert visitor.moves() == [move]
    visitor.engine(1)
    assert len(visitor.moves(at_least=2)) == 2
    assert visitor.text("#depth").isdigit()
    assert visitor.count("#graph .curve") == 1
    visitor.press("#back")
    assert visitor.text("#line").split()[:2] == ["1…", visitor.moves()[1]]
    visitor.press("#undo")
    assert visitor.count(".move[aria-current]") == 0


def test_chess_to_checkmate_then_stepping_and_reloading(visitor):
    visitor.start("chess")
    visitor.click("f2")
    assert visitor.count(".dot") == 2
    visitor.click("f3 e7 e5")
    visitor.drag("g2", "g5")
    visitor.drag("g2", "g4")
    visitor.drag("d8", "h4")
    assert visitor.moves() == ["f3", "e5", "g4", "Qh4#"]
    assert visitor.text("#status") == "Black wins: checkmate"
    assert (visitor.count(".check"), visitor.count(".under .last")) == (1, 2)
    visitor.press(".move >> nth=1")
    assert {"e5", "g2", "d8"} <= visitor.pieces()
    visitor.page.reload()
    visitor.settle()
    assert visitor.text(".move[aria-current]") == "e5"
    visitor.click("e2 e4")
    assert (visitor.moves(), visitor.variations()) == (["f3", "e5", "g4", "Qh4#"], ["e4"])


def test_promotion_offers_four_pieces(visitor):
    visitor.start("chess", "7k/P6p/8/8/8/8/8/K7 w - - 0 1")
    visitor.click("a7 a8")
    assert (visitor.count("#chooser button"), visitor.moves()) == (4, [])
    visitor.press("#chooser [aria-label=a7a8n]")
    assert (visitor.count("#chooser button"), visitor.moves()) == (0, ["a8=N"])


@pytest.mark.parametrize("clicks", ["b8 d6 f4 h2", "b8 h2"])
def test_a_multiple_jump_by_each_hop_or_by_its_end(visitor, clicks):
    visitor.start("checkers", "B:W6,15,24:B1")
    visitor.click(clicks)
    assert (visitor.moves(), visitor.pieces()) == (["1x10x19x28"], {"h2"})
    assert "Black wins" in visitor.text("#status")


def test_gess_shows_rings_and_footprints(visitor):
    visitor.start("gess")
    assert visitor.count(".ring") == 2
    visitor.click("f7")
    assert visitor.count(".footprint.picked") == 0  # a lone centre stone has no direction
    visitor.click("f6")
    visitor.hover("f9")
    assert (visitor.count(".footprint.picked"), visitor.count(".footprint.hover"), visitor.count(".dot")) == (
        1,
        1,
        3,
    )


def test_chomp_previews_the_bite(visitor):
    visitor.start("chomp", Rows=3, Columns=4)
    visitor.hover("c2")
    assert visitor.count(".bite") == 4
    visitor.click("c2")
    assert visitor.pieces() == {"a1", "b1", "c1", "d1", "a2", "b2", "a3", "b3"}


def test_renju_marks_and_refuses_a_forbidden_point(visitor):
    visitor.start("gomoku", "9/9/4b4/4b4/2bb5/9/9/9/w1w1w1w2 b", BoardSize=9, Rule="renju")
    visitor.click("e5")
    assert (visitor.count(".forbidden"), visitor.moves()) == (1, [])
    assert "two open threes" in visitor.notice()


def test_a_phone_plays_by_touch_and_the_quadrants_slide(browser, server):
    phone = Visitor(browser, server, "pentago", viewport={"width": 360, "height": 700}, has_touch=True)
    phone.choose(style_1="human")
    phone.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.slid = 0;
        Element.prototype.animate = function (...given) {
            slid += this.matches(".quadrant");
            return animate.apply(this, given);
        };
    }""")
    phone.page.evaluate("scrollTo(0, 0)")
    for square in ("a6", "b5", "e2"):
        phone.page.touchscreen.tap(*phone.place(square))
    assert (phone.moves(at_least=1), phone.pieces()) == (["a6-tl-br"], {"d3"})
    assert phone.page.evaluate("slid") == 2
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360
    phone.page.close()
    assert not phone.errors


def test_engines_play_pause_and_step_and_give_their_reason(visitor):
    visitor.start("checkers")
    visitor.page.locator("#speed").fill("4")
    visitor.engine(1, "random")
    visitor.engine(0, "random")
    visitor.press("#toggle")
    visitor.moves(at_least=3)
    visitor.press("#toggle")
    count = len(visitor.moves())
    visitor.page.wait_for_timeout(300)
    assert visitor.text("#status").startswith("Paused")
    visitor.press("#step")
    visitor.moves(at_least=count + 1)
    visitor.page.wait_for_timeout(300)
    assert len(visitor.moves()) == count + 1
    assert visitor.text("#reason") == "The move is chosen at random."


def test_a_hint_and_a_review(visitor):
    visitor.start("chomp", Rows=2, Columns=3)
    visitor.press("#hint")
    visitor.page.wait_for_selector(".hint")
    assert (visitor.text("#line").split()[1], visitor.moves()) == ("c2", [])
    visitor.click("b1 a2")
    visitor.press("#review")
    visitor.page.wait_for_selector("#review[aria-pressed=false]")
    assert visitor.page.get_attribute("#graph .curve", "d").count("L") == 3


def test_a_wrong_move_or_position_says_why_and_changes_nothing(visitor):
    visitor.start("checkers")
    for text in ("11-15", "11-15"):
        visitor.page.fill("#typed", text)
        visitor.page.press("#typed", "Enter")
        visitor.settle()
    assert "11-15 is illegal" in visitor.text("#notice")
    visitor.press("#new")
    visitor.page.fill("#start", "B:W1:B1")
    visitor.press("#begin")
    assert "square 1" in visitor.text("#setup-error")
    visitor.press("#setup .close")
    assert visitor.moves() == ["11-15"]


def test_a_null_move_is_refused(visitor):
    visitor.start("chess")
    for text in ("0000", "--"):
        visitor.type(text)
        assert (visitor.page.is_visible("#notice.error"), visitor.moves()) == (True, [])
        assert visitor.text("#status") == "White to move"


def test_closing_a_tab_ends_its_engines(browser, server, visitor):
    visitor.page.reload()
    visitor.start("chess")
    eventually(lambda: not server.engines())
    other = Visitor(browser, server, "toy", viewport={"width": 400, "height": 400})
    other.choose(style_0="random")
    other.press("#toggle")
    other.moves(at_least=2)
    assert len(server.engines()) == 2
    other.page.close()
    eventually(lambda: not server.engines())
