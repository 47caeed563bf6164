"""Building DTZ tables, and playing from them alone."""

import shutil
import subprocess
from collections import Counter
from itertools import islice
from random import Random

import pytest

from plyworks.adapters.checkers.adapter import ADAPTER
from plyworks.engines.checkers import library
from plyworks.engines.checkers.best import Best
from plyworks.engines.checkers.builder import Builder
from plyworks.engines.checkers.retrograde import solve
from plyworks.engines.checkers.slices import Material, materials
from plyworks.engines.checkers.table_file import DtzFile, dtz_path, write_dtz
from plyworks.engines.checkers.tables import EndgameTables
from plyworks.engines.checkers.verification import follows
from plyworks.engines.core.clock import Clock
from plyworks.engines.core.player import Limits
from plyworks.engines.core.result import Result
from tests.contract.test_fuzz import damage
from tests.engines.checkers.test_endgames import search
from tests.engines.checkers.test_move_count import LIKELY, endings, play_on, sign, win_for
from tests.games import SCALE
from tests.process import command, converse, environment, starting

KINGS = "B:WK1,K32:BK14,K15,K18"


def build(*arguments):
    words = [*command("checkers"), "--option", "Threads=3", "--build-tables", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, env=environment())


def parts(folder, material):
    file = DtzFile(folder, material)
    return [file.part(number) for number in range(2 * file.chunks)]


@pytest.fixture
def dtz_only(monkeypatch):
    """Makes a player that has the DTZ files of a folder, and nothing else."""
    monkeypatch.setattr("plyworks.engines.checkers.best.add_shipped", lambda *_: None)

    def player(folder):
        tables = EndgameTables()
        for material in library.SHIPPED_SLICES:
            tables.dtz.add(
                DtzFile(folder if dtz_path(folder, material).exists() else library.SHIPPED, material)
            )
        return Best(lambda: tables)

    return player


@pytest.fixture(scope="module")
def five_kings(tmp_path_factory):
    folder = shutil.copytree(library.SHIPPED, tmp_path_factory.mktemp("tables") / "five")
    Builder(folder, lambda _: None, print).build([*materials(4), Material(3, 0, 2, 0)], 2)
    return folder


def test_the_engine_builds_the_shipped_tables_and_resumes(tmp_path):
    assert "100.0%" in build(3, tmp_path).stderr
    kept = (tmp_path / "KvK.dtz.bin").stat().st_mtime_ns
    (tmp_path / "MMvM.dtz.bin").unlink()
    (tmp_path / "KKvK.dtz.bin").write_bytes((tmp_path / "KKvK.dtz.bin").read_bytes()[:-4] + b"junk")
    result = build(4, tmp_path)
    assert result.returncode == 0 and "KKvK.dtz.bin is damaged" in result.stderr and not result.stdout
    assert (tmp_path / "KvK.dtz.bin").stat().st_mtime_ns == kept
    for material in materials(4):
        assert parts(tmp_path, material) == parts(library.SHIPPED, material)


def test_bad_arguments_are_refused(tmp_path):
    (tmp_path / "file").touch()
    for arguments, cause in [
        ((7, tmp_path), "2 to 6 pieces"),
        ((2, tmp_path / "file"), "file"),
        ((2,), "2 arg"),
    ]:
        result = build(*arguments)
        assert result.returncode == 2 and cause in result.stderr and "Traceback" not in result.stderr


def test_verification_sees_any_wrong_entry():
    tables, material, random = library.load_folder(library.SHIPPED), Material(1, 1, 1, 0), Random(1)
    found = solve(material, tables, True, lambda _: None)
    assert follows(material, found, tables.dtz, 0, material.size)
    for index in random.sample(range(material.size), 200):
        right = found[material][index]
        found[material][index] = random.choice([entry for entry in (2, 3, 4, 5, 21, 255) if entry != right])
        assert not follows(material, found, tables.dtz, index, index + 1)
        found[material][index] = right


def test_results_agree_with_the_tables_of_dtm(dtz_only):
    both, seen = library.load_folder(library.SHIPPED), Counter()
    players = dtz_only(library.SHIPPED), Best(lambda: both)
    for game in islice(endings(5, (3, 4, 4, 4), (0,), men_rows=7), 1500 * SCALE):
        ours, theirs = (search(player, game)[1] for player in players)
        assert sign(ours.score) == sign(theirs.score) and (abs(ours.score) > LIKELY or not ours.score)
        seen[sign(ours.score)] += 1
    assert min(seen[result] for result in (-1, 0, 1)) > 100


def test_dtz_alone_wins_and_leaves_mates_to_the_search(dtz_only):
    player = dtz_only(library.SHIPPED)
    wins = (game for game in endings(6, (4,), (0, 30), men_rows=7) if search(player, game)[1].score > LIKELY)
    for game in islice(wins, 40 * SCALE):
        assert win_for(game) is play_on(player, game, 2)
    game = ADAPTER().parse_position("B:WK4:BK3,K19,K28")
    assert search(player, game, 12)[1].mate == 3


def test_a_five_piece_table_is_played_at_the_root_and_in_the_search(five_kings):
    option, far = f"setoption name Endgame Path value {five_kings}", "position fen B:WK1,K22,K32:BK14,K15,K18"
    lines = converse("checkers", option, f"position fen {KINGS}", "go depth 1", far, "go depth 1")
    for line in starting("info depth", lines):
        assert " tbhits " in line and int(line.split("score cp ")[1].split()[0]) > 400
    adapter = ADAPTER()
    adapter.set_option("Endgame Path", str(five_kings))
    assert play_on(adapter.styles()["best"](), adapter.parse_position(KINGS), 1) is Result.P1_WIN


@pytest.mark.parametrize("part", [0, 1])
def test_damage_that_a_search_meets_is_reported_once(five_kings, tmp_path, part):
    file = DtzFile(five_kings, Material(3, 0, 2, 0))
    data = bytearray(file.path.read_bytes())
    for start in file.starts[part:-1:2]:
        data[start + 2] ^= 1
    (shutil.copytree(five_kings, tmp_path / "copy") / file.path.name).write_bytes(data)
    option = f"setoption name Endgame Path value {tmp_path / 'copy'}"
    lines = converse("checkers", option, f"position fen {KINGS}", "go depth 4", "go depth 4")
    assert sum("KKKvKK.dtz.bin is damaged" in line for line in lines) == 1
    assert len(starting("bestmove", lines)) == 2


def test_any_contents_are_played_with(dtz_only, tmp_path):
    """Their checksums vouch for them."""
    random, material, faults = Random(1), Material(2, 0, 1, 0), 0
    game, sound = ADAPTER().parse_position("B:WK32:BK1,K2"), parts(library.SHIPPED, material)
    for _ in range(100 * SCALE):
        write_dtz(
            tmp_path, material, [damage(random, part) if random.random() < 0.6 else part for part in sound]
        )
        reports = []
        assert dtz_only(tmp_path).choose(game, Limits(depth=3), Clock(), reports.append) in game.moves()
        faults += any(report.error for report in reports)
    assert 0 < faults < 100 * SCALE
