"""Books of openings as other programs write them."""

from pathlib import Path

import pytest

from plyworks.adapters import records, registry
from plyworks.arena.match.openings import Book
from plyworks.arena.match.settings import Control, Entrant, OpeningPlan, Settings
from plyworks.engines.core.errors import RecordError


def first(game, name, pairs=1, **rules):
    entrant = Entrant("a", (), "ugi", {}, Control(depth=1))
    rules = records.rule_options(registry.load(game)) | rules
    settings = Settings(game, (entrant, entrant), rules, OpeningPlan(in_order=True))
    return Book(settings, Path(__file__).with_name("openings") / name, pairs).opening(0)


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
