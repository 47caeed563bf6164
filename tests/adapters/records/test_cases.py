"""Files as other programs write them: read rightly, and saved with nothing lost or added."""

from pathlib import Path

import pytest

from plyworks.adapters import records
from plyworks.adapters.records import Collection, Tree
from plyworks.engines.core.errors import RecordError

CASES = Path(__file__).with_name("cases")


def saved(source):
    games = records.read(source if isinstance(source, str | bytes) else source.read_bytes())
    text = records.write(games)
    assert records.read(text.encode(), games[0].game) == games
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("name", "lines", "part"),
    [
        ("latin1.pgn", ["d2d4 d7d5"], '[White "Zoë"] [Black "Señor"]'),
        ("gb2312.sgf", ["h8 g7"], "PB[甲方]PW[乙方]"),
        ("stale-castling.pgn", ["e8d7"], '[SetUp "1"] [FEN "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 0 1"] 1... Kd7'),
        ("star-joined.pgn", ["c2c4 c7c5", "g2g3 g7g6"], "1. c4 c5 * 1. g3 g6 *"),
        ("tag-colon.pgn", ["d2d4 d7d5"], '[Engine: "y"]'),
        ("go-editor.sgf", ["h8 g7"], "RU[Japanese]KM[0]"),
        ("setup-no-turn.sgf", [""], "PL[W]"),
        ("piskvork.psq", ["h8 i9 g10"], "PB[pbrain-one.exe]PW[pbrain-two.exe]"),
        ("double-forfeit.pdn", ["10-14 24-19"], '[Result "0-0"] [GameType "21"] 1. 10-14 24-19 0-0'),
        ("setup-command.pdn", ["6-10"], '[FEN "B:W22,27:B3,6"]'),
        ("ambiguous-jump.pdn", ["10x17x26 23-19"], "1. 10x17x26"),
    ],
)
def test_cases(name, lines, part):
    assert [" ".join(tree.moves) for tree in records.load(CASES / name)] == lines
    assert part in saved(CASES / name)
    assert "960" not in saved(CASES / name)


def test_pgn_keeps_variations_and_marks():
    assert saved(CASES / "variations.pgn") == (
        '[Event "Club night"] [White "A"] [Black "B"] [Result "0-1"] [Termination "resignation"] '
        "{A trap worth knowing.} 1. e4 {[%clk 0:05:00]} 1... e5 2. Nf3 Nc6 3. Bc4 Nd4 $6 4. Nxe5 $2 "
        "(4. Nxd4 $1 {Take here.} 4... exd4 5. O-O (5. d3 c6) 5... Nf6) (4. c3) 4... Qg5 $1 "
        '5. Nxf7 $4 Qxg2 0-1 [Event "Second game"] [Result "*"] 1. d4 d5 *'
    )


def test_sgf_keeps_variations_and_properties():
    assert saved(CASES / "variations.sgf").endswith(
        "RU[renju]PB[A]PW[B]RE[B+Resign]BR[3d]TM[3600]GC[game notes]C[line1 line2] "
        ";B[hh]LB[aa:A]C[x] (;W[ih] ;B[ii]) (;W[gg]C[alt]))"
    )
    assert records.load(CASES / "variations.sgf")[0].root.comment == "line1\nline2"


def test_nothing_is_invented():
    assert saved(CASES / "anonymous.pgn") == "1. e4 e5 2. Nf3 1-0"
    assert saved("(;GM[4];B[hh])") == "(;FF[4]GM[4]CA[UTF-8]AP[Plyworks:1]SZ[15] ;B[hh])"


def test_opening_stones_do_not_vanish():
    with pytest.raises(RecordError, match="QPR"):
        records.load(CASES / "quest-opening.sgf")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (
            "1. e4 (1. d4 -- {threat} 2. e4 (2. c4)) (1. c4) e5",
            "(1. c4) (1. d4 -- {threat} 2. e4 (2. c4)) 1... e5",
        ),
        ('[Game "chomp"][Version "1"]\n1. b2 (1. z9 a1) *', "1. b2 (1. z9 a1) *"),
        ("(;GM[4];B[hh](;W[aa])(;AB[bb]C[try];W[cc])(;W[]))", "(;W[aa]) (;AB[bb]C[try] ;W[cc]) (;W[]))"),
        (
            "(;GM[4];B[hh];C[note]TR[aa](;W[aa]TE[2])(;C[or];W[bb]))",
            "TR[aa]C[note] (;W[aa]TE[2]) (;W[bb]XS[or]))",
        ),
        ("(;GM[4]B[hh]LB[aa:x\\:y];W[aa])", "LB[aa:x\\:y] ;B[hh] ;W[aa]"),
        ("1. e4 +- N ↑ ; a } b\ne5", "1. e4 $18 $146 ; ↑ a } b 1... e5"),
        ('My games\n\n[Note "a"]\n[Note "b"]\n%id 7\n1. e4', '%id 7 ; My games [Note "a"] [Note "b"] 1. e4'),
        ('[Variant "From Position"][FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 9"] 9. Ra7', '"From Position"'),
        ('[FEN "1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq - 0 1"] 1. O-O-O', '[Variant "Chess960"]'),
        ('[Result "0-0"]\n1. e4 0-0', '[Result "0-0"] 1. e4 *'),
        (
            '[GameType "21,B,8,8,N1,0"]\n1. 11- 15(!) 22 - 18 2. 15:22*\n25x18',
            'N1,0"] 1. 11-15 $1 22-18 2. 15x22 $7',
        ),
        ('[FEN "W:W22:B3:H0:F30"]\n30... 22-18 2-0', "30... 22-18 1-0"),
        ("1. e4 e5\n1. d4 d5\n", "1. e4 e5 * 1. d4 d5 *"),
    ],
)
def test_what_programs_write_is_kept(text, part):
    assert part in saved(text)


@pytest.mark.parametrize(
    ("name", "charset"), [("Zoë Müller", "cp1252"), ("Анатолий Карпов", "cp1251"), ("Réti", "utf-16")]
)
def test_undeclared_charsets(name, charset):
    (tree,) = records.read(f'[White "{name}"]\r\n\r\n1. d4 *'.encode(charset))
    assert tree.players[0] == name


def test_one_accent_in_a_large_file_is_latin():
    many = b"1. e4 e5 *\n\n" * 3000
    assert "Hübner" in records.decode(many + '[White "Hübner"]\n'.encode("cp1252") + many[:7000])


def test_each_sgf_game_has_its_own_charset():
    names = {"Shift_JIS": "表", "KOI8-R": "Иван", "UTF-8": "é"}
    file = b"".join(f"(;CA[{charset}]PB[{name}];B[hh])\n".encode(charset) for charset, name in names.items())
    games = Collection(file)
    for each in (games, Collection(games.replaced({2: games[2]}).encode())):
        assert [tree.players[0] for tree in each] == list(names.values())


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        *(('[Event "1"]\n1. e4 ' + end, '[Event "2"]\n1. d4 *') for end in ("{oops", "(1. d4", "e4 *", "[x")),
        ("1. e4 (1. d4 *", "1. d4 *"),
        *(("(;GM[4];B[hh]" + end, "(;GM[4];B[aa])") for end in ("", "C[oops", "(;W[aa])", ";W[hh])")),
    ],
)
def test_a_bad_game_neither_hides_the_next_nor_is_lost(bad, good):
    games = Collection(f"{bad}\n\n{good}\n")
    assert [type(item) for item in games] == [RecordError, Tree]
    assert games.replaced({1: games[1]}).startswith(f"{bad}\n\n")


@pytest.mark.parametrize("one", ['[Event "x"]\n\n1. e4 *\n\n', "(;GM[4];B[hh])\n"])
def test_only_the_games_asked_for_are_looked_at(one):
    games = Collection(one * 1000)
    assert len(games[2].moves) == 1
    assert len(list(games._unseen)) == 997


def test_the_null_move_is_no_move():
    with pytest.raises(ValueError, match="null move"):
        records.parse_move(records.Record("chess"), "0000")
    with pytest.raises(RecordError, match="null move"):
        records.Record("chess", ["0000"]).replay()


def test_a_file_is_known_by_its_text_then_its_name():
    assert records.identify('[White "A"]\n\n1. e4 e5', "chomp", "x.pdn") == "chess"
    assert records.identify("1. 11-15", "chomp") == "checkers"
    assert records.identify("1. e4", "chomp", "X.PGN") == "chess"
    assert records.identify("1. e4", "chomp", "x.plw") == "chomp"
