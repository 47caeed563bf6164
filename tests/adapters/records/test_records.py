import io
import sys
from random import Random

import chess.pgn
import pytest

from plyworks.adapters import records
from plyworks.adapters.records import Record, Tree
from plyworks.adapters.registry import GAMES
from plyworks.engines.core.errors import IllegalMoveError, RecordError
from plyworks.engines.core.result import Result
from tests.contract.test_fuzz import mutate
from tests.games import SCALE, playout, random_moves, variants
from tests.reference import reference

AWKWARD = 'Zoë "]\\ ;B[aa]) <b> 1-0 [Result "0-1"] %\\'
PGN_ROSTER = {"Site": "?", "Date": "2001.02.03", "Round": "1"}


def samples(game):
    """Games under each rule, from the start and from a position with p2 to move."""
    for seed, adapter in enumerate(variants(game)):
        moves = random_moves(adapter, seed, 24)
        *_, later = playout(adapter, seed, 3)
        starts = [(None, moves)] + [(adapter.format_position(later), moves[3:])] * bool(later.moves())
        for position, line in starts:
            tree = Tree.of(Record(game, line, position, records.rule_options(adapter)))
            tree.players, tree.result = (AWKWARD, "B"), Result.NONE if position else Result.P2_WIN
            tree.tags = {"Event": AWKWARD, **PGN_ROSTER, "Termination": "normal"}
            tree.root.comment, tree.root.end().comment = "first", AWKWARD
            tree.first_number = 2 if position and game == "chess" else 1
            yield tree


@pytest.mark.parametrize("game", GAMES)
def test_round_trip(game):
    games = list(samples(game))
    text = records.write(games)
    assert records.read(text) == games
    for saved in (
        "\ufeff" + text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        text.replace("\n\n", "\n"),
    ):
        assert records.read(saved) == games


def test_python_chess_reads_our_pgn():
    position = "1r2k2r/8/8/8/8/8/8/1R2K2R b KQkq - 0 30"
    record = Record("chess", ["e8b8", "e1h1"], position, {"UCI_Chess960": "true"})
    text = records.write([record])
    assert "30... O-O-O 31. O-O *" in text
    assert [move.uci() for move in chess.pgn.read_game(io.StringIO(text)).mainline_moves()] == record.moves
    assert records.read(text)[0].moves == record.moves


def test_rectangular_gomoku():
    record = Record("gomoku", ["g1"], "7/7/7/7/b6 w")
    text = records.write([record])
    assert all(part in text for part in ("SZ[7:5]", "AB[ae]", ";W[ge]"))
    assert records.read(text)[0].position == record.position


def test_text_cannot_break_out_of_a_record():
    tree = Tree.of(Record("chomp", ["b2"], options={"Rows": "3", "Columns": "3"}))
    tree.players, tree.root.end().comment = ('x"]\n[Position "1 1', "y"), "} a1 {\n\n[A"
    assert records.read(records.write([tree])) == [tree]


@pytest.mark.parametrize(
    ("text", "moves", "result"),
    [
        ("1.e4!? $1 (1. d4 {a ) b} (1. c4)) 1...e5 ; 2. h4\n\n\n2 ♘f3 +- ½\u2013½", "e2e4 e7e5 g1f3", "draw"),
        (
            '%x\n{head}\n[White "A "B" C"][Result "1-0"]\n1. e4 a6 2. e5 d5 3. exd6 e.p. *',
            "e2e4 a7a6 e4e5 d7d5 e5d6",
            "p1win",
        ),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n1. 0-0 1-0 {resigns}\x1a', "e1g1", "p1win"),
        ("1. 09x14 22-18* 2. 5-9 0-2", "9-14 22-18 5-9", "p2win"),
        ('[FEN "B:W6,15,24:B1."]\n1. 1-28 1-0', "1x10x19x28", "p1win"),
        (
            "From a friend:\n(;GM[4]RU[Renju]RE[W+R];Black[hh]C[a\\]](;W[ih];B[aa])(;W[ii]))",
            "h8 i8 a15",
            "p2win",
        ),
        ("(;SZ[9]AB[aa:ba];AW[cc];W[dd])", "d6", "none"),
        ('[Game "Chomp"]\n\n1. E5 (1. b2) a2', "e5 a2", "none"),
    ],
)
def test_files_as_people_write_them(text, moves, result):
    (record,) = records.read(text)
    assert (" ".join(record.moves), record.result) == (moves, result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('1. e4 *\n\n[Event "2"]\n1. e4 e9', "game 2 (line 3), move 1 of Black (e9): not a move"),
        ("1. e4 e5 2. Ke3", "move 2 of White (Ke3): illegal"),
        ("1. e4 -- 2. d4", "move 1 of Black (--)"),
        ('[FEN "4k3/8/8/8/8/8/4K3/R6R w - - 0 40"]\n40. Rd1', "move 40 of White (Rd1): more than one"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]', "game 1 (line 1): "),
        ('[Variant "Atomic"]\n1. e4', "the variant 'Atomic'"),
        ('[Result "1-0"]\n1. e4 0-1', "the Result tag says 1-0, but the moves end in 0-1"),
        ('1. e4 {oops\n\n[Event "2"]\n1. d4 {fine} *', "game 1 (line 1), move 1 of Black: a comment has no"),
        ("1. e4 (1. d4 *", "a variation has no closing"),
        ("[Event oops]\n1. e4", "the tag [Event oops] is not"),
        ('[GameType "20"]\n1. 32-28', "GameType 20 is not American checkers"),
        ("1. 11-15 22-18 2. 9-13", "move 2 of Black (9-13)"),
        ("(;GM[4];B[hh])\n(;B[hh];W[hh])", "game 2 (line 2), move 2 (W[hh]): h8 is taken"),
        ("(;GM[4];B[hh];B[ii])", "move 2 (B[ii]): it is White's turn"),
        ("(;GM[4];B[hh];AW[aa])", "set up after play has begun"),
        ("(;GM[4];B[hh];W[a", "after move 1"),
        ("(;GM[4];B[hh]);W[aa])", "after move 1: more moves follow"),
        ("(;GM[4];B[hh];W[])", "no pass"),
        ("(;GM[11];B[aa])", "not gomoku"),
        ("(;SZ[40])", "BoardSize takes"),
        ('[Game "chomp"]\n[Version "3"]', "only versions 1 and 2"),
        ('[Game "chomp"]\n[Options "Rows=0"]', "Rows takes"),
        ('[Game "go"]\n[Version "1"]', "no game called 'go'"),
        ("1\0.\0", "not a text file"),
        (" \n", "no game"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(RecordError) as caught:
        records.read(text)
    assert message in str(caught.value)


def test_a_bad_game_does_not_hide_the_next():
    bad, good = records.scan('[Event "1"]\n1. e4 ) e5 *\n\n[Event "2"]\n1. d4 *')
    assert isinstance(bad, RecordError)
    assert good.moves == ["d2d4"]


def test_both_notations():
    record = Record("chess", ["e2e4"])
    assert records.notation(record) == ["e4"]
    assert records.parse_move(record, "Nf6") == records.parse_move(record, "g8f6") == "g8f6"
    with pytest.raises(IllegalMoveError):
        records.parse_move(record, "Nf3")


def test_the_longest_game():
    record = Record("chess", ["g1f3", "g8f6", "f3g1", "f6g8"] * 3000)
    text = records.write([record])
    assert records.read(text)[0].moves == record.moves
    with pytest.raises(RecordError, match=r"move 6001 of White .*12000 plies"):
        records.read(text.replace("Ng8 *", "Ng8 e4 *").replace("Ng8\n*", "Ng8 e4 *"))


def test_tinsleys_games():
    items = list(records.scan(reference("checkers/tinsley.pdn").read_text()))
    refused = [str(item).split(" (", 2) for item in items if isinstance(item, RecordError)]
    assert len(items) == 724
    assert [(game, place.partition(", ")[2]) for game, place, _ in refused] == [
        ("game 541", "move 62 of Black"),  # 32-28, from an empty square
        ("game 623", "move 16 of Black"),  # these two have a remark glued to the move
        ("game 693", "move 17 of White"),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_fuzz(game):
    """Any text is refused, or gives a game that survives another round trip."""
    random, accepted = Random(1), 0
    corpus = []
    for tree in samples(game):
        for node in list(tree.root.mainline())[5:6]:
            node.variations = []
            node.parent.add_variation(node.move).nags = [1, 14]
        corpus.append(records.write([tree]))
    for _ in range(300 * SCALE):
        try:
            games = records.read(mutate(random, random.choice(corpus), corpus), random.choice((game, None)))
        except RecordError:
            continue
        accepted += 1
        text = records.write(games)
        again = records.read(text, games[0].game)
        assert [each.line() for each in again] == [each.line() for each in games]
        assert records.write(again) == text
    assert 0 < accepted < 300 * SCALE


@pytest.mark.parametrize("game", ["chess", "gomoku", None])
@pytest.mark.parametrize("piece", ["{", "(", '[a "', "(;", "(;C[", " ", "1", "\\", '[a "b"]\n', "{}", "[\n"])
def test_runs_of_one_token_do_not_hang(game, piece):
    with pytest.raises(RecordError):
        records.read(piece * 30_000 + " junk", game)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file size limit")
def test_a_full_disk_keeps_the_old_file(tmp_path):
    import resource

    path, record = tmp_path / "game.plw", Record("chomp", ["e5"])
    records.save(path, [record])
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match="cannot save"):
            records.save(path, [record] * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
