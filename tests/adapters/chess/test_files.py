"""The network, book and strength options, through a real process."""

import struct
from contextlib import suppress
from random import Random

import chess
import chess.polyglot
import chess.syzygy
import pytest

from plyworks.adapters.chess.wdl import chances
from plyworks.engines.chess.centipawns import centipawns
from plyworks.engines.chess.diagram import START, Diagram
from plyworks.engines.core import network_file
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import OptionError
from plyworks.engines.core.player import Limits, Settings
from tests.contract.test_fuzz import damage
from tests.games import SCALE, load
from tests.process import ROOT, converse, field, starting

NETWORK = ROOT / "engines" / "chess" / "network.bin"


def option(name, value):
    return f"setoption name {name} value {value}"


def best_move(lines):
    return field(starting("bestmove", lines)[-1], "bestmove")


def test_the_shipped_network_is_small():
    assert NETWORK.stat().st_size <= 8_000_000  # which keeps the binary within 15 MB


def test_eval_file_loads_another_network(tmp_path):
    shape = network_file.Shape(768, 32, 1)
    weights = bytes(2 * shape.weight_count() - 2) + struct.pack("<h", 123)
    (tmp_path / "a b.bin").write_bytes(network_file.pack(shape, weights))
    lines = converse(
        "chess",
        *("eval", "go depth 6", option("EvalFile", tmp_path / "a b.bin"), "eval", "go depth 1"),
        *(option("EvalFile", "<empty>"), "eval"),
    )
    first, second, third = starting("Evaluation", lines)
    assert first == third != second
    assert f"+{centipawns(123, START)}" in second
    # After a piece's move; nothing is left of the earlier search.
    assert int(field(lines[-3], "cp")) == centipawns(-122, START)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-2], "damaged"),
        (lambda data: data + b"\0", "damaged"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "damaged"),
        (lambda data: data[:8] + b"\3" + data[9:], "version 3"),
        (lambda data: data[:16] + b"\xff\xff\xff\x7f" + data[20:], "shape"),
        (lambda data: b"", "not a Plyworks network"),
    ],
)
def test_a_bad_network_is_refused(tmp_path, damage, cause):
    (tmp_path / "bad.bin").write_bytes(damage(NETWORK.read_bytes()))
    before, error, after = converse("chess", "eval", option("EvalFile", tmp_path / "bad.bin"), "eval")
    assert error.startswith("info string error: EvalFile") and cause in error
    assert before == after


@pytest.mark.parametrize("name", ["EvalFile", "BookFile", "SyzygyPath"])
@pytest.mark.parametrize("content", [None, b"", b"not a book, but 32 bytes of text", "folder"])
def test_a_missing_or_foreign_file_gets_an_error_and_play_goes_on(tmp_path, name, content):
    path = tmp_path / "file"
    if content == "folder":
        path.mkdir()
    elif content is not None:
        path.write_bytes(content)
    lines = converse("chess", option("OwnBook", "true"), option(name, path), "go depth 1")
    assert lines[0].startswith(f"info string error: {name}")
    assert chess.Move.from_uci(best_move(lines)) in chess.Board().legal_moves


def write_book(path, *entries):
    rows = []
    for fen, text in entries:
        move = chess.Move.from_uci(text)
        rows.append(
            (chess.polyglot.zobrist_hash(chess.Board(fen)), move.from_square << 6 | move.to_square, 1, 0)
        )
    path.write_bytes(b"".join(struct.pack(">QHHI", *row) for row in sorted(rows)))


def test_the_book_is_played_only_when_asked(tmp_path):
    castling = "4k3/8/8/8/8/8/q7/4K2R w K - 0 1"
    write_book(
        tmp_path / "book.bin", (chess.STARTING_FEN, "g2g4"), (chess.STARTING_FEN, "a1a8"), (castling, "e1h1")
    )
    go = "go depth 6"
    lines = converse(
        "chess",
        *(option("BookFile", tmp_path / "book.bin"), go),
        *(option("OwnBook", "true"), go, "go mate 1", "go depth 6 searchmoves e2e4 g2g4"),
        *(f"position fen {castling}", go),
        *("position startpos moves e2e4", go),
    )
    off, opening, *analysed, castled, out_of_book = (line.split()[1] for line in starting("bestmove", lines))
    assert (opening, castled) == ("g2g4", "e1g1")
    assert "g2g4" not in (off, *analysed) and out_of_book[1] in "78"


def shown_chances(*commands):
    lines = converse("chess", option("UCI_ShowWDL", "true"), *commands)
    return [int(word) for word in starting("info depth", lines)[-1].split(" wdl ")[1].split()[:3]]


def test_wdl_adds_up_and_follows_the_score():
    win, draw, loss = shown_chances("go depth 6")
    assert win + draw + loss == 1000 and draw > win > loss > 0


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("7k/8/6K1/8/8/8/8/R7 w - -", [1000, 0, 0]),
        ("7k/8/6K1/8/8/8/8/R7 b - -", [0, 0, 1000]),
        ("7k/8/6K1/8/8/8/8/8 w - -", [0, 1000, 0]),
    ],
)
def test_a_proved_result_is_certain(fen, expected):
    assert shown_chances(f"position fen {fen}", "go depth 6") == expected


@pytest.mark.parametrize("diagram", [START, Diagram("K" + "." * 61 + "pk")])
def test_one_pawn_is_an_even_chance_of_winning(diagram):
    assert (chances(100, diagram)[0], chances(-100, diagram)[2]) == (500, 500)


def test_uci_elo_limits_the_search_only_when_asked():
    go = "go nodes 90000 wtime 9000000 btime 9000000"
    lines = converse("chess", option("UCI_Elo", 1500), go, option("UCI_LimitStrength", "true"), go)
    free, limited = (int(field(lines[i - 1], "nodes")) for i, line in enumerate(lines) if "bestmove" in line)
    assert 90000 <= free < 90100 and limited < 9000


def mangled_network(random):
    """Damaged, or whole but with any weights at all."""
    sizes = random.choice((32, 32, 32, 96, 512)), random.choice((1, 3, 64)), random.choice((1, 200, 1000))
    kings = bytes(random.choices(range(random.choice((1, 3))), k=64))
    shape = network_file.Shape(768, *sizes, random.choice((1, 4)), kings)
    weights = (random.randbytes(random.choice((2, 254))) * shape.weight_count())[: 2 * shape.weight_count()]
    data = network_file.pack(shape, weights)
    return damage(random, data) if random.random() < 0.8 else data


def mangled_book(random):
    """Entries for the start position, with any moves and weights."""
    key = chess.polyglot.zobrist_hash(chess.Board()).to_bytes(8)
    moves = [random.choice((random.randbytes(2), b"\3\x1c")) for _ in range(4)]  # e2e4
    data = b"".join(key + move + random.choice((bytes(6), random.randbytes(6))) for move in moves)
    return damage(random, data) if random.random() < 0.5 else data


@pytest.mark.parametrize(("name", "make"), [("EvalFile", mangled_network), ("BookFile", mangled_book)])
def test_any_file_is_refused_or_played_with(tmp_path, name, make):
    random, adapter, accepted = Random(1), load("chess", OwnBook=True), 0
    player = adapter.styles()["best"]()
    player.configure(Settings(hash_mb=1))
    for _ in range(100 * SCALE):
        adapter.set_option(name, "")
        (tmp_path / "file").write_bytes(make(random))
        with suppress(OptionError):
            adapter.set_option(name, str(tmp_path / "file"))
            accepted += 1
            game, reports = adapter.start(), []
            assert (
                player.choose(game, Limits(depth=2, nodes=200), Clock(is_game_clock=True), reports.append)
                in game.moves()
            )
            assert reports[-1].mate is None
    assert 0 < accepted < 100 * SCALE
