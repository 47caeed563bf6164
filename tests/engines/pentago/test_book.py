"""The book's format, and `best` playing from the shipped one."""

from random import Random

import pytest

from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.player import Limits, Settings
from plyworks.engines.core.result import Result
from plyworks.engines.pentago import best
from plyworks.engines.pentago.book import LEAF_NODES, SHIPPED, Book, Entry, encode_book
from plyworks.engines.pentago.game import Pentago
from plyworks.engines.pentago.proof.check import Walk, solve_leaves
from tests.games import SCALE
from tests.process import converse, field, starting

SMALL = encode_book({0: Entry(25, False), 1 << 40 | 2: Entry(7, True)}, 100)


def test_version_1_is_read(tmp_path):
    path = tmp_path / "book"
    path.write_bytes(
        bytes.fromhex(
            "504c595750424b0a01000000640000000200000000000000000000000019000000000100000000020701eb8d0168"
        )
    )
    assert path.read_bytes() == SMALL
    book = Book(path)
    assert (len(book), book.leaf_nodes) == (2, 100)
    assert [book.find(0, 0), book.find(16, 2), book.find(16, 1), book.find(16, 1 << 35)] == [
        (25, False),
        (7, True),
        None,
        None,
    ]


def test_any_damage_is_refused(tmp_path):
    path, random = tmp_path / "book", Random(1)
    changed = [
        SMALL[:i] + bytes([SMALL[i] ^ random.randrange(1, 256)]) + SMALL[i + 1 :] for i in range(len(SMALL))
    ]
    for data in [*changed, *(SMALL[:i] for i in range(len(SMALL))), SMALL + b"\n"]:
        path.write_bytes(data)
        with pytest.raises(RecordError, match=r"is not a Pentago Swap book|of version \d+|is damaged"):
            Book(path)


def test_the_shipped_book_answers_every_move():
    book = Book()
    walk = Walk(book, Pentago().state())
    assert len(walk.seen) == len(book) and book.leaf_nodes == LEAF_NODES
    assert SHIPPED.stat().st_size <= 1_000_000
    nodes, _ = solve_leaves(Random(1).sample(walk.leaves, 10 * SCALE), LEAF_NODES)
    assert len(nodes) == 10 * SCALE


def test_white_reports_a_win_at_every_move_and_wins():
    player, random = best.Best(), Random(1)
    for _ in range(5 * SCALE):
        game = Pentago()
        player.new_game()
        while game.result() is Result.NONE:
            if game.turn:
                game.play(random.choice(game.root_moves()))
                continue
            reports = []
            clock = Clock(is_game_clock=True)
            game.play(player.choose(game, Limits(nodes=8 * LEAF_NODES), clock, reports.append))
            assert reports[-1].mate > 0
        assert game.result() is Result.P1_WIN


def score(*lines):
    return field(starting("info depth", converse("pentago", *lines))[-1], "score")


def test_only_best_at_full_strength_uses_the_book():
    assert score("go nodes 100") == "mate"
    assert score("setoption name OwnBook value false", "go nodes 100") == "cp"
    assert score("setoption name Style value mcts", "go nodes 100") == "cp"
    assert score("go nodes 100 searchmoves a6-tl-tr") == "cp"
    assert score("go nodes 100 mate 5") == "cp"
    weak = best.Best()
    weak.configure(Settings(skill=19))
    reports = []
    weak.choose(Pentago(), Limits(depth=1), Clock(), reports.append)
    assert reports[-1].mate is None


def test_a_damaged_book_is_reported_and_the_search_goes_on(tmp_path, monkeypatch):
    (tmp_path / "book").write_bytes(SMALL[:-1])
    monkeypatch.setattr(best, "shipped_book", lambda: Book(tmp_path / "book"))
    reports = []
    move = best.Best().choose(Pentago(), Limits(depth=1), Clock(), reports.append)
    assert "is damaged" in reports[0].error and (reports[-1].pv[0], reports[-1].mate) == (move, None)
