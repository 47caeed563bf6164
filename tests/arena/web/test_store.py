"""What real Chromium keeps: across reloads, between tabs, and from the release."""

import json
from pathlib import Path

from plyworks.adapters import records

EIGHT, SIX_MORE = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6", "O-O Be7 Re1 b5 Bb3 d6"
VERSION_1 = json.loads(Path(__file__).with_name("stored_version_1.json").read_text())  # as 1's page wrote it
VERSION_2 = json.loads(Path(__file__).with_name("stored_version_2.json").read_text())


def two_tabs(newcomer):
    """A tab with 8 plies, after a second has played on to 14 and closed."""
    first = newcomer()
    first.start("chess")
    first.type(EIGHT)
    second = newcomer()
    second.type(SIX_MORE)
    second.page.close()
    return first


def test_viewing_or_reloading_an_older_tab_keeps_the_newer_moves(newcomer):
    first = two_tabs(newcomer)
    first.keys("ArrowLeft Home")
    assert len(newcomer().moves()) == 14
    first.reload()
    assert len(first.moves()) == 14
    assert first.earlier() == [14]


def test_an_older_tab_catches_up_when_it_gets_the_focus(newcomer):
    first = two_tabs(newcomer)
    first.page.evaluate("dispatchEvent(new Event('focus'))")  # without a screen, every tab has it always
    assert len(first.moves(at_least=14)) == 14


def test_two_tabs_that_both_play_on_keep_both_games(newcomer):
    first = two_tabs(newcomer)
    first.type("d3")
    assert "Both versions" in first.text("#notice")
    first.type("d6")
    first.reload()
    assert (len(first.moves()), first.earlier()) == (10, [10, 14])


def test_viewing_in_another_tab_keeps_the_scores(newcomer):
    first = newcomer("chomp")
    first.start("chomp", Rows=2, Columns=3)
    second = newcomer("chomp")
    second.press("#hint")
    second.page.wait_for_selector(".hint")
    first.keys("Home")
    first.reload()
    assert first.text("#score").startswith("First wins")


def test_earlier_games_are_listed_until_they_are_deleted(newcomer):
    tab = newcomer()
    tab.start("chess")
    tab.type("e4 e5 Nf3")
    tab.load("other.pgn", "1. d4 d5 *")
    tab.start("chess")
    tab.type("nonsense")
    tab.reload()
    assert (tab.moves(), tab.earlier()) == ([], [2, 3])
    tab.press("#earlier-list .open >> nth=1")
    assert tab.moves(at_least=3) == ["e4", "e5", "Nf3"]
    tab.earlier()
    tab.press("#earlier-list .drop:enabled")
    tab.press("#confirm .danger")
    tab.page.wait_for_selector("#earlier-list li >> nth=1", state="detached")
    tab.reload()
    assert tab.earlier() == [3]


def test_games_stored_by_version_1_open_whole(newcomer):
    tab = newcomer("toy")
    tab.page.evaluate(
        "items => [localStorage, sessionStorage].forEach(each => Object.assign(each, items))", VERSION_1
    )
    for game in ("checkers", "gomoku", "gess", "pentago", "chomp", "chess"):
        tab.open(game)
        tab.reload()
        old = json.loads(VERSION_1[f"plyworks.1.{game}"])
        (tree,) = records.read(tab.save(), game)
        assert (tree.moves, tab.count(".move")) == (old["record"]["moves"], len(tree.moves))
        assert tab.page.input_value("#style-1") == old["seats"][1]["style"]
        assert game != "gomoku" or tree.options == old["record"]["options"]
        assert game != "chomp" or tab.count("#graph .curve") == 1
    assert (tree.players, tree.result, tree.tags["Event"]) == (("Ada", "Bo"), "p1win", "Club")
    assert (tab.current(), tab.texts(".comment")) == ("Nf3", ["Opening", "best by test"])
    assert tab.earlier() == [4]


def test_games_stored_by_version_2_without_clocks_open_whole(newcomer):
    tab = newcomer("toy")
    tab.page.evaluate(
        """entry => new Promise(done => indexedDB.open("plyworks").onsuccess = ({ target }) => {
            target.result.transaction("games", "readwrite").objectStore("games").put(entry).onsuccess = done;
        }).then(() => null)""",
        VERSION_2,
    )
    tab.open("chess")
    assert (tab.moves(), tab.variations(), tab.count("#clocks span")) == (["e4", "c5"], ["e5"], 0)
    tab.type("Nf3")
    (tree,) = records.read(tab.save())
    assert (tree.moves, tree.options["UCI_Chess960"]) == (["e2e4", "c7c5", "g1f3"], "true")


def test_a_tabs_own_game_of_version_1_is_kept_beside_the_shared_one(newcomer):
    tab, key = newcomer("toy"), "plyworks.1.chess"
    texts = [key, VERSION_1[key], VERSION_1[key].replace('"b8c6"', '"b8c6","f1b5"')]
    tab.page.evaluate(
        "([key, own, shared]) => { sessionStorage[key] = own; localStorage[key] = shared; }", texts
    )
    tab.open("chess")
    assert (len(tab.moves()), sorted(tab.earlier())) == (4, [4, 5])


def test_a_full_store_says_so_until_there_is_room(newcomer, server):
    tab = newcomer("toy", script="delete IDBFactory.prototype.open")  # so that no room is yet set aside
    tools = tab.page.context.new_cdp_session(tab.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": server.address, "quotaSize": 1})
    tab = newcomer()
    tab.choose(style_1="human")
    tab.type("e4")
    assert (tab.moves(), "storage is full" in tab.text("#unkept")) == (["e4"], True)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": server.address})
    tab.type("e5")
    assert tab.page.is_hidden("#unkept")
    tab.reload()
    assert tab.moves() == ["e4", "e5"]


def test_a_blocked_store_says_so_and_the_game_can_be_played_and_saved(newcomer):
    block = """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""
    tab = newcomer(script=block)
    tab.choose(style_1="human")
    tab.type("e4")
    assert "blocks this page's storage" in tab.page.inner_text("#unkept")
    assert "1. e4" in tab.save()
