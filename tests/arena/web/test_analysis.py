"""Live analysis, review, setting up and pasting, in real Chromium."""

import pytest

from plyworks.adapters import records
from plyworks.adapters.registry import GAMES
from tests.arena.web.drivers import eventually

SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {oops} 4. Qxf7# 1-0"
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.fixture
def analyst(visitor):
    yield visitor
    if visitor.page.is_checked("#analyse"):
        visitor.press("#analyse")


def lines(visitor, count):
    """Read in one step: while a depth is reported, a row may be empty for a moment."""
    texts = """count => {
        const rows = [...document.querySelectorAll("#lines button:enabled")];
        return rows.length >= count && rows.map((row) => row.textContent);
    }"""
    return visitor.page.wait_for_function(texts, arg=count).json_value()


def paste(visitor, text):
    visitor.page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def set_up(visitor, *steps):
    """Each step is a piece's name, or a cell."""
    for step in steps:
        visitor.page.click(f"[data-cell='{step}'], #palette [title='{step}']", force=True)


def done(visitor):
    visitor.page.click("#editor-done", force=True)
    visitor.page.wait_for_selector("#editor", state="hidden")
    visitor.settle()


@pytest.mark.parametrize("game", GAMES)
def test_five_lines_are_marked_and_can_be_played(analyst, game):
    analyst.start(game)
    analyst.press("#analyse")
    analyst.choose(analysis_lines=5)
    assert [text[0] for text in lines(analyst, 5)] == list("12345")
    analyst.page.wait_for_selector(".candidate.rank-5 .badge")
    analyst.press("#lines button >> nth=0")
    assert len(analyst.moves(at_least=1)) == 1
    assert "1… " in lines(analyst, 1)[0]


def test_analysis_follows_the_position_and_no_engine_moves(analyst, server):
    analyst.start("chess", MATE_IN_ONE)
    analyst.engine(1)
    analyst.press("#analyse")
    analyst.choose(analysis_hash=16)
    analyst.page.wait_for_selector("#lines button:has-text('White wins in 1'):has-text('Ra8#')")
    analyst.type("Ra8")
    assert (analyst.text("#score"), analyst.text("#lines"), analyst.count(".candidate")) == ("–", "", 0)  # noqa: RUF001
    analyst.keys("ArrowLeft")
    analyst.type("Ra2 h6")
    assert analyst.variations() == ["Ra2", "h6"]
    assert "2. " in lines(analyst, 1)[0]
    analyst.press("#analyse")
    assert analyst.count("#lines button, .candidate") == 0
    eventually(lambda: not server.engines())


def test_a_likely_win_is_no_proof_and_no_number(visitor):
    visitor.start("chess")
    visitor.load("won.pgn", "1. e4 {[%eval 179.99]} e5 {[%eval -199.85]} *")
    assert visitor.texts(".eval") == ["+179.99", "Black likely wins"]


def test_a_review_marks_the_blunder_once_and_keeps_the_notes(visitor):
    visitor.start("chess")
    visitor.load("scholar.pgn", SCHOLAR)
    for _ in range(2):
        visitor.press("#review")
        visitor.page.wait_for_selector("#review[aria-pressed=false]")
    assert visitor.texts(".move.blunder .label") == ["Nf6??"]
    assert visitor.count("#graph .blunder") == 1
    assert "Black: 1 blunder" in visitor.text("#notice")
    (tree,) = records.read(visitor.save())
    blunder = list(tree.root.mainline())[5]
    assert (len(tree.moves), blunder.nags, blunder.eval().mate) == (7, [4], 1)
    assert (blunder.prose().split()[:2], blunder.comment.count("Blunder")) == (["oops", "Blunder:"], 1)
    assert len(blunder.parent.variations) == 2


def test_a_chess_position_is_set_up_by_mouse(visitor):
    visitor.start("chess")
    visitor.press("#edit")
    visitor.press("#editor-clear")
    set_up(visitor, "White K", "e1", "White R", "h1", "a3", "a3")
    visitor.page.wait_for_selector("#editor-error:has-text('king')")
    set_up(visitor, "Black K", "e8")
    visitor.choose(editor_turn=1)
    done(visitor)
    visitor.type("Kd8 O-O")
    assert records.read(visitor.save())[0].position == "4k3/8/8/8/8/8/8/4K2R b K - 0 1"


@pytest.mark.parametrize(
    ("game", "steps", "added", "removed"),
    [
        ("checkers", ["White K", "d4", "e4", "Remove", "a1"], {"d4"}, {"a1"}),
        ("gomoku", ["h8", "White", "a1"], {"h8", "a1"}, set()),
        ("gess", ["j10", "a1"], {"j10"}, set()),
        ("pentago", ["b2", "Black", "f6"], {"b2", "f6"}, set()),
        ("chomp", ["f5", "g5"], set(), {"f6", "g6"}),
    ],
)
def test_every_game_is_set_up_by_mouse(visitor, game, steps, added, removed):
    visitor.start(game, **({"Rows": 6, "Columns": 7} if game == "chomp" else {}))
    before = visitor.pieces()
    visitor.press("#edit")
    set_up(visitor, *steps)
    done(visitor)
    assert visitor.pieces() == (before | added) - removed


def test_a_position_or_any_games_record_is_pasted(visitor):
    visitor.start("chess")
    paste(visitor, f" {MATE_IN_ONE}\n")
    eventually(lambda: len(visitor.pieces()) == 6)
    paste(visitor, "(;FF[4]GM[4]SZ[15];B[hh];W[ii])")
    visitor.page.wait_for_selector("#board.gomoku")
    assert visitor.moves(at_least=2) == ["h8", "i7"]
    visitor.press("#paste")
    visitor.page.fill("#pasted", "nonsense")
    visitor.press("#pasting-done")
    visitor.page.wait_for_selector("#pasting-error:has-text('neither a position')")
    visitor.page.fill("#pasted", SCHOLAR)
    visitor.press("#pasting-done")
    assert visitor.moves(at_least=7)[-1] == "Qxf7#"
