import struct
from random import Random

import numpy as np
import pytest

from plyworks.engines.chess.diagram import PIECES, Diagram
from plyworks.engines.chess.neural import NeuralChess
from plyworks.engines.chess.syzygy.prober import Prober
from plyworks.engines.chess.syzygy.tablebase import Tablebase
from plyworks.engines.core.errors import RecordError
from plyworks.engines.core.network import shipped_network
from scripts.training import chess
from scripts.training.nnue import Teacher
from scripts.training.starts import varied_start
from tests.games import load, playout
from tests.reference import reference
from tests.scripts.test_training import TRAIN, stage

WIDTH = 32


def leb128(numbers):
    """Three bytes for each, which is more than most need."""
    septets = numbers.reshape(-1, 1) >> [0, 7, 14] & 127 | [128, 128, 0]
    return b"COMPRESSED_LEB128" + struct.pack("<I", septets.size) + septets.astype(np.uint8).tobytes()


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    """A file of random weights in Stockfish's format, and a plain evaluation by them."""
    random, path = np.random.default_rng(1), tmp_path_factory.mktemp("teacher") / "random.nnue"
    biases, psqt = random.integers(0, 99, WIDTH), random.integers(-999, 999, (22528, 8))
    rows = (random.standard_t(2, (22528, WIDTH)) * 9).clip(-900, 900).astype(int)  # some exceed 8 bits
    sizes = (16, WIDTH), (32, 32), (1, 32)
    stacks = [
        [(random.integers(-999, 999, size[0]), random.integers(-30, 30, size)) for size in sizes]
        for _ in range(8)
    ]
    data = (
        struct.pack("<3I", 0x7AF32F20, 0, 2) + b"hi" + bytes(4) + b"".join(map(leb128, (biases, rows, psqt)))
    )
    for stack in stacks:
        data += bytes(4) + b"".join(b.astype("<i4").tobytes() + w.astype("i1").tobytes() for b, w in stack)
    path.write_bytes(data)

    def active(board, side):
        king = board.index("Kk"[side])
        flip = 56 * side + 7 * (king % 8 < 4)
        first = 704 * (28 - 4 * ((king ^ flip) // 8) + 7 - (king ^ flip) % 8)
        return [
            first + 64 * min(PIECES.index(c) ^ side, 10) + (i ^ flip) for i, c in enumerate(board) if c != "."
        ]

    def evaluate(diagram):
        own, other = (active(diagram.board, side) for side in (diagram.turn, 1 - diagram.turn))
        (b0, w0), (b1, w1), (b2, w2) = stacks[bucket := (len(own) - 1) // 4]
        halves = [
            (biases + rows[each].sum(0)).clip(0, 127).reshape(2, -1).prod(0) >> 7 for each in (own, other)
        ]
        first = b0 + w0 @ np.concatenate(halves)
        second = b1 + w1 @ np.r_[first[:15] ** 2 >> 19, first[:15] >> 6, 0, 0].clip(0, 127)
        total = (b2 + w2 @ (second >> 6).clip(0, 127))[0] + int(first[15] * 9600 / 8128)
        return int((psqt[own, bucket].sum() - psqt[other, bucket].sum()) / 32) + int(total / 16)

    return path, evaluate


def labelled(shard):
    words, starts, at = shard.words.tolist(), set(shard.starts.tolist()), 0
    while at < len(words):
        if at in starts:
            active = set()
        score, _, bucket, own, other, count = words[at : at + 6]
        active ^= set(words[at + 6 : (at := at + 6 + count)])
        board = {each % 64: PIECES[each // 64] for each in active}
        diagram = Diagram("".join(board.get(square, ".") for square in range(64)), int(own > other))
        game = NeuralChess(diagram, shipped_network("chess", 768))
        encoding = game.network_inputs()
        assert encoding == (bucket, own, other, sorted(active)) and game.is_calm()
        yield game, len(active), score


def test_the_teacher_follows_games_exactly(teacher):
    compiled = Teacher(teacher[0])
    for game in (game for seed in range(2) for game in playout(load("chess"), seed)):
        assert compiled.static_score(game) == teacher[1](game.diagram())


def test_samples_are_calm_positions_with_the_teachers_labels(teacher):
    shard = chess.teach({"teacher": teacher[0], "tables": None, "samples": 1000}, 1)
    samples = list(labelled(shard))
    assert len(samples) == shard.samples >= 1000
    for game, pieces, score in samples:
        assert score == int(teacher[1](game.diagram()) * (100 + pieces) / 480)


def test_tables_overrule_the_teacher(teacher):
    tables = str(reference("chess/syzygy"))
    prober = Prober(Tablebase(tables))
    shard = chess.teach({"teacher": teacher[0], "tables": tables, "samples": 500}, 1)
    pairs = {(prober.wdl(game), np.sign(score), abs(score) >= 400) for game, _, score in labelled(shard)}
    assert pairs == {(-2, -1, True), (0, 0, False), (2, 1, True)}


def test_starts_vary():
    random, network = Random(1), shipped_network("chess", 768)
    boards = [varied_start(random, network)[0].diagram().board for _ in range(100)]
    assert len(set(boards)) > 30 and len({board.count(".") for board in boards}) > 10


def test_a_network_learns_from_a_teacher(teacher, tmp_path):
    stage(tmp_path, "teach", "--teacher", teacher[0], "--shards", "2", "--samples", "2000")
    lines = stage(tmp_path, *TRAIN, "2", "--king-buckets", "4", "--batch", "100").splitlines()
    first, last = (float(line.split()[3].strip(",")) for line in lines)
    assert last < first


def test_a_cut_or_foreign_file_is_refused(teacher, tmp_path):
    data, random = teacher[0].read_bytes(), Random(1)
    for damaged in (
        b"",
        b"\0" + data[1:],
        data + b"\0",
        *(data[: random.randrange(len(data))] for _ in range(9)),
    ):
        (tmp_path / "file").write_bytes(damaged)
        with pytest.raises(RecordError, match="not a network of Stockfish"):
            Teacher(tmp_path / "file")
