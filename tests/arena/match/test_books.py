"""Books of openings as other programs write them."""

from pathlib import Path

import pytest
from draughts.ballots import Ballots

from plyworks.adapters import records, registry
from plyworks.arena.match.openings import Book
from plyworks.arena.match.settings import Control, Entrant, OpeningPlan, Settings
from plyworks.engines.core.errors import InputError, RecordError
from tests.reference import reference


def book(game, path, pairs, **rules):
    entrant = Entrant("a", (), "ugi", {}, Control(depth=1))
    rules = records.rule_options(registry.load(game)) | rules
    return Book(Settings(game, (entrant, entrant), rules, OpeningPlan(in_order=True)), path, pairs)


def first(game, name, pairs=1, **rules):
    return book(game, Path(__file__).with_name("openings") / name, pairs, **rules).opening(0)


@pytest.mark.parametrize(("name", "count"), [("three-move", 157), ("eleven-man", 2500)])
def test_ballots_are_those_of_pydraughts(name, count):
    adapter, eleven = registry.load("checkers"), name == "eleven-man"
    deck = Ballots("english", eleven_pieces=eleven, include_lost_games=eleven)
    theirs = {adapter.format_position(adapter.parse_position(deck.positions[key])) for key in deck.keys}
    ours = [adapter.format_position(each.replay()[1]) for each in book("checkers", Path(name), 9999).openings]
    assert (len(ours), set(ours)) == (count, theirs)


def test_a_file_comes_before_a_ballot_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("three-move").write_text("11-15")
    assert book("checkers", Path("three-move"), 1).opening(0).moves == ["11-15"]
    with pytest.raises(InputError, match=r"neither a file nor .*\(three-move, eleven-man\)"):
        book("checkers", Path("3-move"), 1)


def test_offsets_for_a_larger_board():
    path = reference("gomoku/balanced_20x20.txt")
    assert len(book("gomoku", path, 999, BoardSize="20").openings) == 130
    with pytest.raises(RecordError, match="--option BoardSize is 15"):
        book("gomoku", path, 999)


def test_chess960_is_named_or_played():
    with pytest.raises(RecordError, match="UCI_Chess960=true"):
        first("chess", "frc-no-option.epd")
    assert " KQkq " in first("chess", "frc-no-option.epd", UCI_Chess960="true").position


def test_epd_counters():
    assert first("chess", "epd-counters.epd").position.endswith(" 88 61")


def test_a_game_without_tags_may_be_wrapped():
    assert len(first("chess", "untagged-wrapped.pgn").moves) == 6


def test_only_the_openings_that_are_reached_are_checked():
    assert first("chess", "late-fault-in-book.pgn").moves == ["c2c4", "e7e5"]
    with pytest.raises(RecordError, match="game 2"):
        first("chess", "late-fault-in-book.pgn", pairs=2)


def test_a_file_that_names_no_rule_takes_the_matchs():
    opening = first("gomoku", "sgf-no-rule.sgf", Rule="renju")
    assert (opening.options["Rule"], len(opening.moves)) == ("renju", 3)


def test_squares_run_together():
    assert first("gomoku", "pos-notation.txt").moves == ["h8", "i9", "g6"]
