"""A game as a tree in real Chromium: nothing that a person does to it loses a move or a note."""

import pytest

from plyworks.adapters import records

TWENTY = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"
MARKUP = "<img src=x><b>bold</b>"
STUDY = f"""[White "{MARKUP}"]
[Black "Réti"]
[Club "Unknown tag"]

1. e4! {{{MARKUP}}} ({{Or}} 1. d4 d5 (1... Nf6 $14 2. c4) 2. c4?!) (1. c4) 1... e5 2. Nf3 1-0

"""


def saved(visitor):
    (tree,) = records.read(visitor.save())
    return tree


def test_undo_goes_back_from_the_position_shown_and_deletes_nothing(visitor):
    visitor.start("chess")
    visitor.load("long.pgn", TWENTY)
    visitor.go_to("a6")
    visitor.press("#undo")
    assert (visitor.current(), visitor.moves()) == ("Bb5", TWENTY.split())
    visitor.type("Nf6")
    assert (visitor.moves(), visitor.variations()) == (TWENTY.split(), ["Nf6"])


def test_the_move_after_a_take_back_continues_the_game(visitor):
    visitor.start("chess")
    visitor.type("e4 e5 Qh5")
    visitor.press("#undo")
    visitor.press("#undo")
    visitor.type("c5")
    assert (visitor.moves(), visitor.variations()) == (["e4", "c5"], ["e5", "Qh5"])


def test_the_engine_answers_a_move_that_was_taken_back_and_played_again(visitor):
    visitor.start("chess")
    visitor.engine(1)
    visitor.type("e4")
    visitor.moves(at_least=2)
    visitor.press("#undo")
    visitor.type("e4")
    visitor.page.wait_for_selector(".side-1[aria-current]")
    assert visitor.text("#status") == "White to move"


def test_playing_the_next_move_follows_the_line(visitor):
    visitor.start("chess")
    visitor.load("long.pgn", TWENTY)
    visitor.go_to("a6")
    visitor.click("b5 a4")
    assert (visitor.current(), visitor.moves(), visitor.variations()) == ("Ba4", TWENTY.split(), [])


def test_a_resigned_game_stays_as_it_ended(visitor):
    visitor.start("chess")
    visitor.load("resigned.pgn", "1. e4 e5 2. Nf3 1-0")
    visitor.engine(1)
    visitor.keys("Home")
    visitor.type("e4")  # which lets the engine play again
    visitor.keys("End ArrowRight")
    assert visitor.page.is_disabled("#step")
    assert visitor.text("#status") == "White won, says the record"
    visitor.choose(style_1="human")
    visitor.type("Nc6 Bb5")
    assert (visitor.moves(), visitor.variations()) == (["e4", "e5", "Nf3"], ["Nf3", "Nc6", "Bb5"])
    tree = saved(visitor)
    assert (tree.result, len(tree.moves)) == ("p1win", 3)


def test_looking_at_the_end_of_a_variation_starts_no_engine(visitor):
    visitor.start("chess")
    visitor.type("d4")
    visitor.keys("Home")
    visitor.type("e4 e5")
    visitor.engine(1)
    visitor.go_to("d4")
    assert visitor.text("#status") == "Paused, Black to move"


def test_variations_are_shown_walked_promoted_and_deleted(visitor):
    visitor.start("chess")
    visitor.load("study.pgn", STUDY)
    assert visitor.moves() == ["e4!", "e5", "Nf3"]
    assert visitor.variations() == ["d4", "d5", "Nf6 +=", "c4", "c4?!", "c4"]
    assert visitor.texts(".comment") == [MARKUP, "Or"]
    assert (visitor.text(".player .name"), visitor.count("main img")) == (MARKUP, 0)
    visitor.keys("Home ArrowRight ArrowDown ArrowRight ArrowDown")
    assert (visitor.current(), {"d4", "f6"} <= visitor.pieces()) == ("Nf6 +=", True)
    visitor.press("#promote")
    visitor.press("#promote")
    assert (visitor.moves(), visitor.page.is_disabled("#promote")) == (["d4", "Nf6 +=", "c4"], True)
    tree = saved(visitor)
    assert (tree.result, tree.root.variations[1].end().comment) == ("none", "1-0")
    visitor.press("#delete")
    assert visitor.text("#confirm-title") == "Delete 1… Nf6 and the move after it?"
    visitor.keys("Escape")
    assert len(visitor.moves()) == 3
    visitor.press("#delete")
    visitor.press("#confirm .danger")
    visitor.page.wait_for_selector(".side-0[aria-current]")
    visitor.settle()
    visitor.reload()
    assert visitor.moves() == ["d4", "d5", "c4?!"]


def test_saving_keeps_the_notes_and_the_files_other_games(visitor):
    faulty, other = '[White "Bad"]\n\n1. e4 e4 *\n\n', '[White "Other"]\n\n1. h4 {kept} *\n'
    visitor.start("chomp")
    visitor.upload("three.pgn", (faulty + STUDY + other).encode("utf-8-sig"))
    visitor.page.wait_for_selector("#library[open]")
    assert "move 1 of Black" in visitor.text("#library-list button:disabled")
    assert visitor.count("dialog img") == 0
    visitor.press("#library-list button:enabled >> nth=0")
    visitor.moves(at_least=3)
    visitor.choose(style_0="human", style_1="human")
    visitor.keys("Home")
    visitor.type("b3")
    visitor.reload()
    text = visitor.save()
    (expected,) = records.read(STUDY)
    expected.root.add_variation("b2b3")
    assert (text.startswith(faulty), other in text) == (True, True)
    assert list(records.scan(text))[1] == expected


def test_the_last_game_of_a_long_file_can_be_chosen(visitor):
    visitor.start("chess")
    visitor.upload("many.pgn", b'[Round "?"]\n\n1. e4 *\n\n' * 450 + b'[Round "?"]\n\n1. d4 *')
    visitor.page.click("#library-list button >> nth=450")
    assert visitor.moves(at_least=1) == ["d4"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("anonymous.pgn", "1. f3 e5 2. g4 Qh4# *"),
        ("notes.pdn", '[GameType "21"]\n[Odd "tag"]\n\n1. 11-15! {good} (1. 9-13?) 23-19 *'),
        ("notes.sgf", "(;GM[4]SZ[15]BR[3d]RE[B+Resign];B[hh]LB[aa:x]TE[1](;W[ii]C[main])(;W[gg]C[side]))"),
        ("notes.plw", '[Game "chomp"]\n[Odd "tag"]\n\n1. b2!? (1. c3 {or}) c1 *'),
    ],
)
def test_a_game_that_was_only_looked_at_is_saved_as_it_was(visitor, name, text):
    (tree,) = records.read(text)
    visitor.start(tree.game)
    visitor.load(name, text)
    visitor.keys("Home ArrowRight")
    assert saved(visitor) == tree


def test_a_name_is_that_of_whoever_made_the_moves(visitor):
    visitor.start("chess")
    visitor.engine(1, "random")
    visitor.type("e4")
    visitor.moves(at_least=2)
    visitor.choose(style_1="human")
    assert saved(visitor).players == ("Human", "Plyworks (random)")


@pytest.mark.parametrize("loaded", [False, True])
def test_move_numbers_are_the_records(visitor, loaded):
    position = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 41"
    visitor.start("chess", position)
    if loaded:
        visitor.load("ending.pgn", f'[FEN "{position}"]\n\n41... Kd7 42. e4 *')
    else:
        visitor.type("Kd7 e4")
    visitor.keys("ArrowLeft")
    assert (visitor.texts(".number"), visitor.text("#status")) == (["41…", "42."], "After 41… Kd7")
    visitor.press("#hint")
    visitor.page.wait_for_selector("#line span")
    assert visitor.text("#line").startswith("42. ")
    assert "41... Kd7 42. e4" in visitor.save()


def test_scores_and_clocks_are_shown_as_values(visitor):
    visitor.start("chess")
    visitor.load("timed.pgn", "1. e4 {[%eval 0.3] [%clk 1:02:03] sharp} e5 {[%clk 0:00:09.5][%eval #-2]} *")
    assert visitor.texts(".eval") == ["+0.30", "Black wins in 2"]
    assert (visitor.texts(".clock"), visitor.texts(".comment")) == (["1:02:03", "0:09.5"], ["sharp"])
    visitor.keys("ArrowLeft")
    assert (visitor.text("#score"), visitor.text("#thinker")) == ("+0.30", "from the record")


def test_the_panel_shows_no_other_positions_verdict(visitor):
    visitor.start("chomp", Rows=3, Columns=3)
    visitor.press("#hint")
    visitor.page.wait_for_selector(".hint")
    assert visitor.text("#score").startswith("First wins")
    visitor.click("c3")
    assert (visitor.text("#score"), visitor.text("#line"), visitor.text("#reason")) == ("–", "", "")  # noqa: RUF001


@pytest.mark.parametrize(("game", "style"), [("chess", "random"), ("gomoku", "basic-one"), ("gess", "naive")])
def test_a_style_without_a_score_shows_none(visitor, game, style):
    visitor.start(game)
    visitor.engine(0, style)
    visitor.moves(at_least=1)
    assert (visitor.text("#thinker").split()[-1], visitor.text("#score")) == (style, "–")  # noqa: RUF001
    assert visitor.count("#graph .curve") == 0
