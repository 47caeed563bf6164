import shutil
import subprocess
import sys
import zlib
from contextlib import suppress
from random import Random

import pytest

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.engines.checkers import library, table_file
from plyworks.engines.checkers.best import Best
from plyworks.engines.checkers.retrograde import solve, tally
from plyworks.engines.checkers.slices import Material, materials
from plyworks.engines.checkers.tables import EndgameTables
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.errors import OptionError, RecordError
from plyworks.engines.core.player import Limits
from plyworks.engines.core.result import Result
from tests.contract.test_fuzz import damage
from tests.games import SCALE
from tests.process import ROOT, converse, starting
from tests.reference import reference_rows


@pytest.fixture(scope="module")
def tables():
    return library.load_folder(library.SHIPPED)


@pytest.fixture(scope="module")
def adapter():
    return ADAPTER()


def summary(material, tables):
    counts = tally(material, tables)
    draws = counts.pop(None, 0)
    wins, losses = ({plies: n for plies, n in counts.items() if plies % 2 == odd} for odd in (1, 0))
    return sum(wins.values()), sum(losses.values()), draws, max(wins, default=0), max(losses, default=0)


def search(player, game, depth=1):
    reports = []
    return player.choose(game, Limits(depth=depth), Clock(), reports.append), reports[-1]


def build(folder, *arguments):
    command = [sys.executable, "-m", "scripts.checkers_endgames", folder, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_king_against_king(tables):
    assert summary(Material(1, 0, 1, 0), tables) == (230, 108, 654, 11, 10)


def test_every_count_of_the_reference(tables):
    rows = reference_rows("checkers/endgame_counts.tsv")
    assert len(rows) == len(tables.slices)
    for row in rows:
        material = Material(*(int(row[key]) for key in ("mover_kings", "mover_men", "opp_kings", "opp_men")))
        keys = ("win", "loss", "draw", "longest_win_plies", "longest_loss_plies")
        assert summary(material, tables) == tuple(int(row[key]) for key in keys), material.name


def test_only_winning_moves(adapter):
    player = adapter.styles()["best"]()
    for row in reference_rows("checkers/only_moves.tsv"):
        move, report = search(player, adapter.parse_position(row["fen"]), depth=4)
        assert adapter.format_move(move) == row["only_winning_move"] and report.score > 10000
        assert report.mate == int(row["plies_to_win"]) or (not report.mate and int(row["plies_to_win"]) > 80)


def play_out(adapter, fen):
    player, game = adapter.styles()["best"](), adapter.parse_position(fen)
    while game.result() is Result.NONE:
        game.play(search(player, game)[0])
    return game.result(), game.ply


def test_the_longest_win_is_won_under_the_draw_rules(adapter):
    assert play_out(adapter, "B:W30,32:B1,23") == (Result.P1_WIN, 109)
    assert play_out(adapter, "W:W10,32:B1,3") == (Result.P2_WIN, 109)


def test_the_longest_win_of_every_slice_is_won(adapter):
    for row in reference_rows("checkers/endgame_counts.tsv"):
        result, plies = play_out(adapter, row["longest_win_fen"])
        assert result is Result.P1_WIN
        assert plies == int(row["longest_win_plies"]) or int(row["longest_win_plies"]) > 80


def test_a_win_that_the_move_count_could_stop_is_not_called_proved(adapter):
    _, report = search(adapter.styles()["best"](), adapter.parse_position("B:W30,32:B1,23"))
    assert report.mate is None and report.score > 10000


def test_tables_load_only_when_the_board_has_emptied():
    held = EndgameTables()
    player = Best(lambda: held)
    search(player, ADAPTER().start())
    assert not held.slices
    search(player, ADAPTER().parse_position("B:W21-26:B1-6"))
    assert list(held.slices) == list(held.dtz.files) == materials(4)


@pytest.mark.parametrize("is_dtz", [False, True])
def test_a_slice_needs_those_that_it_leads_to(is_dtz):
    with pytest.raises(RecordError, match="missing"):
        solve(Material(0, 1, 0, 1), EndgameTables(), is_dtz, lambda _: None)


def test_the_command_rebuilds_the_shipped_tables_and_resumes(tmp_path, tables):
    assert build(tmp_path, "--pieces", "3").returncode == 0
    kept = (tmp_path / "KvK.bin").stat().st_mtime_ns
    (tmp_path / "MMvM.bin").unlink()
    (tmp_path / "KMvK.bin").write_bytes((tmp_path / "KMvK.bin").read_bytes()[:-9])
    result = build(tmp_path, "--pieces", "3")
    assert result.returncode == 0 and "damaged" in result.stdout
    assert (tmp_path / "KvK.bin").stat().st_mtime_ns == kept
    for material in materials(3):
        assert table_file.read_dtm(tmp_path, material) == tables.slices[material]


def test_a_five_piece_table_is_built_loaded_and_played(tmp_path):
    shutil.copytree(library.SHIPPED, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.dtz.bin"))
    assert build(tmp_path, "--only", "KKKvKK").returncode == 0
    fen, option = "B:WK1,K32:BK14,K15,K18", f"setoption name Endgame Path value {tmp_path}"
    lines = converse("checkers", f"position fen {fen}", "go depth 1", option, "go depth 1")
    without, with_table = starting("info depth", lines)
    assert "score cp" in without and "score mate" in with_table
    adapter = ADAPTER()
    adapter.set_option("Endgame Path", str(tmp_path))
    plies = search(adapter.styles()["best"](), adapter.parse_position(fen))[1].mate
    assert play_out(adapter, fen) == (Result.P1_WIN, plies)


def with_body(data, body):
    return data[:14] + zlib.crc32(body).to_bytes(4, "little") + body


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a checkers endgame table"),
        (lambda data: data[:8] + b"\x03" + data[9:], "version 3"),
        (lambda data: data[:10] + b"\x02" + data[11:], "other pieces"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data[:19] + b"\xff" + data[20:], "checksum"),
        (lambda data: with_body(data, b"junk"), "damaged"),
        (lambda data: with_body(data, zlib.compress(bytes(10**6))), "damaged"),
    ],
)
@pytest.mark.parametrize("name", ["KvK.bin", "KvK.dtz.bin"])
def test_a_bad_file_is_refused_by_name(tmp_path, name, spoil, cause):
    shutil.copy(library.SHIPPED / "KvK.bin", tmp_path)
    (tmp_path / name).write_bytes(spoil((library.SHIPPED / name).read_bytes()))
    adapter = ADAPTER()
    with pytest.raises(OptionError, match=f"{name}.*{cause}"):
        adapter.set_option("Endgame Path", str(tmp_path))
    assert adapter.values["Endgame Path"] == ""


@pytest.mark.parametrize("name", ["", "absent", "x" * 5000, "a\0b"], ids=["empty", "absent", "long", "nul"])
def test_a_folder_without_tables_is_refused(tmp_path, name):
    with pytest.raises(OptionError, match="Endgame Path"):
        ADAPTER().set_option("Endgame Path", str(tmp_path / name))


def test_any_table_is_refused_or_played_with(tmp_path, tables):
    """Damaged files, and ones whose checksum vouches for wrong contents."""
    random, material, accepted = Random(1), Material(2, 0, 1, 0), 0
    path, game = table_file.dtm_path(tmp_path, material), ADAPTER().parse_position("B:WK32:BK1,K2")
    player = Best(lambda: held)
    for _ in range(100 * SCALE):
        body = zlib.compress(random.randbytes(97) * (material.size // 97) + bytes(material.size % 97), 1)
        body = damage(random, body) if random.random() < 0.5 else body
        data = table_file.HEADER.pack(table_file.MAGIC, 1, *material, zlib.crc32(body)) + body
        path.write_bytes(damage(random, data) if random.random() < 0.5 else data)
        with suppress(RecordError):
            held = EndgameTables()
            held.add(material, table_file.read_dtm(tmp_path, material))
            for other, entries in tables.slices.items():
                held.add(other, entries)
            accepted += 1
            assert player.choose(game, Limits(depth=3), Clock(), lambda _: None) in game.moves()
    assert 0 < accepted < 100 * SCALE
