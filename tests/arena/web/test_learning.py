"""What real Chromium tells a newcomer: the rules, and the reason for whatever happens."""

import json

import pytest

from plyworks.adapters import registry


@pytest.mark.parametrize("game", registry.GAMES)
def test_the_rules_are_shown_and_the_example_can_be_typed_loosely(visitor, game):
    guide = registry.load(game).guide
    visitor.start(game)
    visitor.press("#learn")
    assert {guide.goal, guide.moves, guide.example} <= set(visitor.texts("#guide p"))
    visitor.press("#guide .close")
    assert visitor.page.get_attribute("#typed", "placeholder").endswith(f" {guide.first_move}")
    visitor.page.fill("#typed", guide.first_move.upper().replace("-", " "))
    visitor.page.press("#typed", "Enter")
    assert visitor.moves(at_least=1) == [guide.first_move]


def test_a_rule_option_is_explained_where_it_is_chosen(visitor):
    notes = registry.load("gomoku").guide.options
    visitor.open("gomoku")
    visitor.press("#new")
    visitor.page.select_option("#options [name=Rule]", "caro")
    assert set(visitor.texts("#options small")) == {notes["BoardSize"], notes["Rule=caro"]}
    visitor.press("#setup .close")


def test_a_refused_drag_or_click_says_why_until_the_next_try(visitor):
    visitor.start("checkers")
    visitor.type("11-15 22-18")
    visitor.drag("b6", "a5")
    assert visitor.notice() == "a capture is compulsory and must be completed: 15x22"
    visitor.click("e5")
    assert visitor.page.is_hidden("#notice")
    visitor.start("chess")
    visitor.click("g1 g3")
    assert "a knight moves" in visitor.notice()
    visitor.drag("g1", "e2")
    assert visitor.notice() == "your own piece is on e2"
    visitor.type("f3 e5 g4 Qh4")
    visitor.click("a2")
    assert visitor.notice() == "the game is over"


def test_rejected_text_goes_with_its_position(visitor):
    visitor.start("chess")
    visitor.type("e5")
    assert (visitor.page.input_value("#typed"), "e5" in visitor.notice()) == ("e5", True)
    visitor.click("e2 e4")
    assert (visitor.page.input_value("#typed"), visitor.page.is_hidden("#notice")) == ("", True)


def test_a_jump_with_two_routes_asks_which(visitor):
    visitor.start("checkers", "B:W6,7,14,15:B2")
    visitor.drag("d8", "d4")
    assert (sorted(visitor.texts("#chooser button")), visitor.moves()) == (["2x11x18", "2x9x18"], [])
    visitor.press("#chooser [aria-label='2x9x18']")
    assert visitor.moves() == ["2x9x18"]


def test_a_move_that_loses_at_once_is_marked_and_asks(visitor):
    visitor.start("gess")
    visitor.click("k3")
    assert visitor.count(".dot.fatal") == visitor.count(".dot") > 0
    visitor.click("j3")
    assert visitor.answer(False) == "k3-j3 loses at once: Black's last ring is broken."
    assert visitor.moves() == []
    visitor.type("k3j3")
    visitor.answer(True)
    assert visitor.text("#status") == "White wins: Black's last ring is broken"


def test_the_only_move_left_does_not_ask(visitor):
    visitor.start("chomp", Rows=1, Columns=2)
    visitor.click("b1 a1")
    assert visitor.text("#status") == "First wins: Second ate the poison"


def test_the_five_is_ringed_and_not_the_overline(visitor):
    visitor.start("gomoku", BoardSize=15, Rule="renju")
    visitor.type("e8 a1 f8 c1 g8 e1 i8 g1 j8 i1 h9 k1 h10 m1 h11 o1 h12 a3 h8")
    rings = visitor.page.locator(".winning").evaluate_all("all => all.map(node => node.cx.baseVal.value)")
    assert rings == [750] * 5


@pytest.mark.parametrize(("played", "shown"), [("d2d4", ["+0.77", "1… d5"]), ("e2e4", ["\u2013", ""])])
def test_a_verdict_follows_only_the_move_that_it_is_about(newcomer, played, shown):
    line = {"line": ["d4", "d5"], "moves": ["d2d4", "d7d5"]}
    info = {"depth": 9, "score": 77, "winner": None, "plies": 0, "reason": "", "rank": 1, **line}
    weak_engine = f"""window.WebSocket = class {{
        constructor() {{ setTimeout(() => this.onopen()); }}
        close() {{}}
        send(text) {{
            for (const answer of {json.dumps([{"info": info}, {"move": played}])})
                this.onmessage({{ data: JSON.stringify({{ id: JSON.parse(text).id, ...answer }}) }});
        }}
    }}"""
    tab = newcomer(script=weak_engine)
    tab.new_game("chess", side=1)
    tab.moves(at_least=1)
    assert [tab.text("#score"), tab.text("#line").strip()] == shown
