"""Syzygy probes against python-chess, and on damaged files."""

import os
from random import Random

import chess
import chess.syzygy
import pytest

from plyworks.adapters.chess.fen import parse_fen
from plyworks.engines.chess.rules import ChessRules
from plyworks.engines.chess.syzygy.prober import Prober
from plyworks.engines.chess.syzygy.tablebase import Tablebase
from tests.contract.test_fuzz import damage
from tests.games import SCALE
from tests.reference import reference


def random_board(random, material):
    """A legal position, with either colour as the first side."""
    while True:
        white, black = random.sample(material.split("v"), 2)
        board = chess.Board(None)
        board.turn = random.choice(chess.COLORS)
        for square, letter in zip(
            random.sample(range(64), len(white + black)), white + black.lower(), strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            return board


def probe(prober, board):
    game = ChessRules(parse_fen(board.fen(), False))
    return prober.wdl(game), prober.dtz(game)


def assert_probes_agree(boards):
    folder = reference("chess/syzygy")
    prober = Prober(Tablebase(str(folder)))
    with chess.syzygy.open_tablebase(folder) as oracle:
        for board in boards:
            assert probe(prober, board) == (oracle.probe_wdl(board), oracle.probe_dtz(board)), board.fen()


def test_every_table_agrees_with_python_chess():
    random, paths = Random(1), sorted(reference("chess/syzygy").glob("*.rtbz"))
    assert_probes_agree(random_board(random, path.stem) for path in paths for _ in range(30 * SCALE))


def test_en_passant_agrees_with_python_chess():
    random, boards = Random(1), []
    while len(boards) < 200 * SCALE:
        file, board = random.randrange(7), chess.Board(None)
        ours, theirs = random.sample((file, file + 1), 2)
        for square, letter in zip(
            (32 + ours, 32 + theirs, *random.sample(range(64), 2)), "PpKk", strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.ep_square = 40 + theirs
        if board.is_valid():
            boards += [board, board.mirror()]
    assert_probes_agree(boards)


def test_edge_cases_agree_with_python_chess():
    fens = (
        "k6R/8/1K6/8/8/8/8/8 b",  # mated
        "k7/8/1K6/8/8/8/8/7R w",  # mate in one
        "k7/8/1Q6/8/8/8/8/7K b",  # stalemate
        "8/8/5k2/8/3B4/8/1N6/K7 b",
        "7k/8/8/8/3N4/2B5/8/K7 b",  # all on the diagonal
        "8/6P1/8/8/8/8/k1K5/8 w",
        "1r6/P7/8/8/8/8/8/k1K5 w",  # the capture may promote
        "8/8/8/8/8/8/8/k1K5 w",
    )
    assert_probes_agree(chess.Board(fen) for fen in fens)


@pytest.mark.parametrize(
    "fen", ["4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/PPP5/4K3 w", chess.STARTING_FEN]
)
def test_no_table_has_castling_or_more_pieces(fen):
    assert probe(Prober(Tablebase(str(reference("chess/syzygy")))), chess.Board(fen)) == (None, None)


def mangled(random, data):
    """Mostly of the same size, and damaged in the header, so that more than the size check is tried."""
    if random.random() < 0.2:
        return damage(random, data)
    data = bytearray(data)
    for _ in range(random.choice((1, 1, 3, 30))):
        at = random.randrange(4, min(len(data), random.choice((16, 64, 512, 4096, 1 << 30))))
        data[at] = random.choice((0, 255, random.randrange(256), data[at] ^ 1 << random.randrange(8)))
    return data


@pytest.mark.parametrize("material", ["KRvK", "KPvK", "KPvKP", "KPPvK", "KRRvK", "KQvKQ", "KRvKB"])
def test_a_damaged_table_is_named_or_gives_values_in_range(tmp_path, material):
    random, folder, refused = Random(1), reference("chess/syzygy"), 0
    games = [ChessRules(parse_fen(random_board(random, material).fen(), False)) for _ in range(40)]
    for trial in range(40 * SCALE):
        name = material + random.choice((".rtbw", ".rtbz"))
        (damaged := tmp_path / str(trial)).mkdir()
        (damaged / name).write_bytes(mangled(random, (folder / name).read_bytes()))
        tablebase = Tablebase(f"{folder}{os.pathsep}{damaged}")
        prober = Prober(tablebase)
        values = [(prober.wdl(game), prober.dtz(game)) for game in games]
        faults = tablebase.new_faults()
        assert all(wdl in (None, -2, -1, 0, 1, 2) for wdl, _ in values)
        assert any(None in pair for pair in values) == bool(faults)
        assert all(material in fault and "damaged" in fault for fault in faults)
        refused += bool(faults)
    assert 0 < refused < 40 * SCALE
