from dataclasses import replace
from random import Random

import pytest

from plyworks.adapters import records, registry
from plyworks.arena.match import seats
from plyworks.arena.match.adjudicate import adjudicate
from plyworks.arena.match.clock import Clocks
from plyworks.arena.match.journal import Journal
from plyworks.arena.match.openings import Book, Generator
from plyworks.arena.match.referee import Outcome
from plyworks.arena.match.settings import Adjudication, Control, Entrant, OpeningPlan, Settings
from plyworks.arena.match.tally import Tally
from plyworks.engines.core.errors import InputError, RecordError
from plyworks.engines.core.result import Result
from plyworks.protocol.client import EngineError
from tests.arena.match.runs import fake_command
from tests.contract.test_fuzz import mutate
from tests.games import SCALE, random_moves
from tests.reference import reference

OUTCOME = Outcome(0, 1.0, "rules", "", None, ["b2"], 3, 0.1, 0.2, "text\n")


def settings(game, **plan):
    entrant = Entrant("a", (), "ugi", {}, Control(depth=1))
    rules = records.rule_options(registry.load(game))
    return Settings(game, (entrant, entrant), rules, OpeningPlan(in_order=True, **plan))


def book(tmp_path, game, text, **plan):
    (tmp_path / "book").write_bytes(text.encode())
    openings = Book(settings(game, **plan), tmp_path / "book", 99).openings
    return [(opening.position, " ".join(opening.moves)) for opening in openings]


def test_clocks_keep_overdrafts_and_add_periods():
    clocks = Clocks([Control(base=1, period=2), Control(nodes=5)])
    clocks.charge(0, 1.05)
    assert clocks.allowance(0) == pytest.approx(-0.05)
    assert clocks.limits(0).command("ugi") == "go p1time 1 p2time 1 p1inc 0 p2inc 0 movestogo 1"
    clocks.charge(0, 0.0)
    assert clocks.allowance(0) == pytest.approx(0.95)
    assert (clocks.allowance(1), clocks.limits(1).command("ugi")) == (None, "go nodes 5")


@pytest.mark.parametrize(
    ("scores", "plies", "result"),
    [
        ([0, -300, -400, -300, -900], 5, Result.P2_WIN),
        ([300, 300, 300], 3, None),
        ([300, -300, 300, -300], 4, None),
        ([300, None, 300, 300], 4, None),
        ([5, -10], 19, None),
        ([5, -10], 20, Result.DRAW),
        ([5, -11], 20, None),
        ([], 12_000, Result.DRAW),
    ],
)
def test_adjudication_needs_both_engines(scores, plies, result):
    verdict = adjudicate(Adjudication(resign=(300, 2), draw=(20, 10, 1)), scores, plies)
    assert (verdict and verdict[0]) == result


def test_pairs_form_in_any_order():
    tally = Tally(settings("chomp"), None)
    for index, points in [(3, 0.5), (0, 1), (4, 1), (2, 0), (1, 1)]:
        tally.add(replace(OUTCOME, index=index, points=points))
    assert (tally.pairs, tally.summary()["score"]) == ([0, 1, 0, 0, 1], 0.7)


def test_opening_files(tmp_path):
    lines = (
        "\ufeff# mixed\r\n\r\n1. e4 e5 2.Nf3\r\nstartpos moves d2d4\r\n4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7;\r\n"
    )
    endgame = ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "")
    assert book(tmp_path, "chess", lines) == [(None, "e2e4 e7e5 g1f3"), (None, "d2d4"), endgame]
    assert book(tmp_path, "chess", '[Event "?"]\n\n1. f3 e5 2. g4 Qh4# 0-1', plies=1) == [(None, "f2f3")]
    assert book(tmp_path, "gomoku", "0,0, 1,0, -1,3\n,,,\nh8 i9") == [(None, "h8 i8 g5"), (None, "h8 i9")]
    assert book(tmp_path, "chomp", "3,2 2 moves b2") == [("3,2 2", "b2")]


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("checkers", "11-15\n11-15 11-15", "line 2: 11-15"),
        ("chomp", "a1", "line 1: the game is already over"),
        ("chomp", "2,3 1", "line 1: neither a position"),
        ("gomoku", "(;SZ[9];B[aa])", "game 1: it needs --option BoardSize=9"),
        ("gomoku", "# none\n", "no opening"),
    ],
)
def test_bad_openings_are_named(game, text, message, tmp_path):
    with pytest.raises(RecordError, match=message):
        book(tmp_path, game, text)


@pytest.mark.parametrize(
    ("game", "name"),
    [("chess", "openings_short.epd"), ("chess", "openings_unbalanced.epd"), ("gomoku", "openings.txt")],
)
def test_published_openings(game, name):
    assert len(Book(settings(game), reference(f"{game}/{name}"), 20).openings) == 20


def test_generated_openings_are_level_and_distinct():
    generator = Generator(settings("checkers", balance=25), [])
    try:
        openings = [generator.opening(pair).moves for pair in range(8)]
        assert max(map(generator.lead, openings)) <= 25
    finally:
        generator.close()
    assert len(set(map(tuple, openings))) == 8


def test_one_run_at_a_time(tmp_path):
    with Journal(tmp_path, "chomp"), pytest.raises(InputError, match="another match is writing"):
        Journal(tmp_path, "chomp")


def test_a_damaged_journal_is_refused_or_usable(tmp_path):
    with Journal(tmp_path, "chomp") as journal:
        journal.begin(settings("chomp"))
        journal.add(OUTCOME)
    whole, random, refused = journal.path.read_text(), Random(1), 0
    for _ in range(150 * SCALE):
        text = mutate(random, whole, [whole]).encode(errors="replace")
        journal.path.write_bytes(text)
        try:
            with Journal(tmp_path, "chomp") as again:
                tally = Tally(settings("chomp"), None)
                for outcome in again.outcomes.values():
                    tally.add(outcome)
        except InputError:
            refused += 1
            assert journal.path.read_bytes() == text
    assert 0 < refused < 150 * SCALE


def test_a_game_that_outlives_its_match_leaves_no_engine():
    entrant = Entrant("a", tuple(fake_command()), "ugi", {}, Control(depth=1))
    match = Settings("chomp", (entrant, entrant))
    with seats.table("late", match) as (seat, _):
        seats.release("late")
        engine = seat.new_game(1)
    assert engine.process.child.returncode is not None
    with pytest.raises(EngineError, match="the match is over"), seats.table("late", match):
        pass


@pytest.mark.parametrize("game", registry.GAMES)
def test_any_file_of_openings_is_refused_or_playable(tmp_path, game):
    random, adapter, accepted = Random(1), registry.load(game), 0
    moves = random_moves(adapter, 1, 2)
    corpus = [" ".join(moves), adapter.bench_positions[1], records.write([records.Record(game, moves)])]
    corpus += ["8,-3, 6,-4, 5,-4", "1. e4 e5 # a remark", f"{adapter.bench_positions[0]}\n{moves[0]}"]
    match = settings(game)
    for _ in range(150 * SCALE):
        text = mutate(random, random.choice(corpus), corpus)
        (tmp_path / "book").write_bytes(text.encode(errors="surrogateescape"))
        try:
            opening = Book(match, tmp_path / "book", 2).opening(0)
        except RecordError:
            continue
        accepted += 1
        assert opening.replay()[1].result() is Result.NONE
        assert all(part.isprintable() for part in (opening.position or "", *opening.moves))
    assert accepted
