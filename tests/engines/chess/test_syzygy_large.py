"""Tables of five to seven pieces are too large to keep, so these are made-up files of random values."""

import struct
from math import comb
from random import Random

import chess.syzygy
import pytest

from plyworks.engines.chess.syzygy.prober import Prober
from plyworks.engines.chess.syzygy.tablebase import Tablebase
from tests.engines.chess.test_syzygy import probe, random_board
from tests.games import SCALE

BLOCKS, SPAN_BITS = 300, 24  # a block has 256 codes of a byte, each for 256 values


def layout(random, white, black):
    """The places of the first groups and the pieces' codes, in any order that the format allows."""
    codes = [
        " PNBRQK".index(letter) + 8 * side
        for side, letters in enumerate((white, black))
        for letter in letters
    ]
    groups = [[code] * codes.count(code) for code in random.sample(sorted(set(codes)), len(set(codes)))]
    if pawns := sorted(
        (group for group in groups if group[0] % 8 == 1), key=lambda group: (len(group), group)
    ):
        groups = pawns + [group for group in groups if group not in pawns]
    else:
        unique = [group for group in groups if len(group) == 1][:3]
        groups = [[code for (code,) in unique]] + [group for group in groups if group not in unique]
    return random.sample(range(len(groups)), max(len(pawns), 1)) + [
        code for group in groups for code in group
    ]


def coding(random, flags):
    """Five values, and eight levels of pairs above them."""
    pairs, below = [(value, 4095) for value in range(5)], range(5)
    for count in (16,) * 7 + (256,):
        pairs += [random.choices(below, k=2) for _ in range(count)]
        below = range(len(pairs) - count, len(pairs))
    header = struct.pack("<4BI2B2H", flags, 8, SPAN_BITS, 0, BLOCKS, 8, 8, below[0], len(pairs))
    return header + b"".join((left | right << 12).to_bytes(3, "little") for left, right in pairs) + b"\0"


def positions_in(codes, file):
    """A subtable's size."""
    if codes[0] % 8 == 1:
        leaders = codes.count(codes[0])
        size = sum(comb(47 - 12 * file - 2 * rank, leaders - 1) for rank in range(6))
    else:
        leaders = min(sum(codes.count(code) == 1 for code in codes), 3)
        size = 462 if leaders == 2 else 31332
    for code in set(codes[leaders:]):
        size *= comb((48 if code % 8 == 1 else 64) - codes.index(code), codes.count(code))
    return size


def write_table(random, path):
    white, black = path.stem.split("v")
    is_dtz, has_pawns = path.suffix == ".rtbz", "P" in path.stem
    data = bytearray(b"\xd7\x66\x0c\xa5" if is_dtz else b"\x71\xe8\x23\x5d")
    data.append((white != black) + 2 * has_pawns)
    sizes = []
    for file in range(4 if has_pawns else 1):
        sides = layout(random, white, black), layout(random, white, black)
        data += bytes(low | high << 4 for low, high in zip(*sides, strict=True))
        stored = sides[: 1 if is_dtz or white == black else 2]
        sizes += [positions_in(side[-len(white + black) :], file) for side in stored]
    data += bytes(len(data) % 2)
    for _ in sizes:
        data += coding(random, 2 + 16 + random.choice((0, 4, 8)) if is_dtz else 0)  # White to move; wide maps
    for _ in range(4 * len(sizes) * is_dtz):
        data += struct.pack("<6H", 5, *random.sample(range(500), 5))
    for _ in range(sum(-(-size >> SPAN_BITS) for size in sizes)):
        data += struct.pack("<IH", BLOCKS // 2, random.getrandbits(16))
    data += b"\xff\xff" * BLOCKS * len(sizes)
    path.write_bytes(data + bytes(-len(data) % 64) + random.randbytes(256 * BLOCKS * len(sizes) + 16))


@pytest.mark.parametrize(
    "material",
    [
        *("KRPvKR", "KPPvKP", "KPPPvK", "KNNNvK", "KBBvKN"),
        *("KRRvKNN", "KRPvKRP", "KPPvKPP", "KQNvKQN", "KPPPvKP"),
        *("KRBNvKQN", "KRPPvKRP", "KPPPvKPP", "KPPPPPvK", "KBBBvKNN", "KQRBNPvK"),
    ],
)
def test_large_tables_are_indexed_as_by_python_chess(tmp_path, material):
    """Only where no other table and no other position comes into the result."""
    random = Random(material)
    for kind in ("rtbw", "rtbz"):
        write_table(random, tmp_path / f"{material}.{kind}")
    seen = set()
    with chess.syzygy.open_tablebase(tmp_path) as oracle:
        for _ in range(150 * SCALE):
            board = random_board(random, material)
            if any(board.generate_legal_captures()):
                continue
            wdl, dtz = probe(Prober(Tablebase(str(tmp_path))), board)
            assert wdl == oracle.probe_wdl(board), board.fen()
            if (
                "P" not in material
                and chess.syzygy.calc_key(board if board.turn else board.mirror()) == material
            ):
                assert dtz == oracle.probe_dtz(board), board.fen()
            seen.add(wdl)
    assert len(seen) > 2
