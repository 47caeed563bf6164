import pytest

from plyworks.engines.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from tests.games import load


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w - -", "one king"),
        ("kk6/8/8/8/8/8/8/K7 w - -", "one king"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "back rank"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "not to move is in check"),
        ("8/8/8/8/8/8/8/Kk6 w - -", "not to move is in check"),
        ("k7/8/8/8/8/8/K7 w - -", "8 rows"),
        ("k7/8/8/8/8/8/8/K7 x - -", "turn"),
        ("k7/8/8/8/8/8/8/K7 w - - -3 1", "negative"),
        ("k7/8/8/8/8/8/8/K7 w - - 99999999999 1", "half-move clock"),
        ("", "empty"),
    ],
)
def test_an_unplayable_position_names_its_fault(fen, cause):
    with pytest.raises(PositionError, match=cause):
        load("chess").parse_position(fen)


@pytest.mark.parametrize(
    ("fen", "tidy"),
    [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq e6", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("4k3/8/8/3P4/8/8/8/4K3 w - e6 3 9", "4k3/8/8/3P4/8/8/8/4K3 w - - 3 9"),
        ("4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1"),
        ("4k3/8/8/3Pp3/8/8/8/4K3 b - e6", "4k3/8/8/3Pp3/8/8/8/4K3 b - - 0 1"),
        ('4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id "a b";', "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 7 30 ;D1 16", "4k3/8/8/8/8/8/8/R3K3 w - - 7 30"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -; c0 x", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"),
        ("4k3/8/PPPPPPPP/PPPPPPPP/8/8/8/QQQQK3 b", "4k3/8/PPPPPPPP/PPPPPPPP/8/8/8/QQQQK3 b - - 0 1"),
    ],
)
def test_a_composed_position_is_tidied(fen, tidy):
    adapter = load("chess")
    assert adapter.format_position(adapter.parse_position(fen)) == tidy


@pytest.mark.parametrize("rights", ["GBgb", "KBkq"])
def test_chess960_rights_in_either_spelling(rights):
    adapter = load("chess", UCI_Chess960=True)
    game = adapter.parse_position(f"1r1k2r1/8/8/8/8/8/8/RR1K2R1 w {rights} -")
    assert adapter.format_position(game).split()[2] == "KBkq"
    game.play(adapter.parse_move(game, "d1b1"))
    assert adapter.format_position(game) == "1r1k2r1/8/8/8/8/8/8/R1KR2R1 b kq - 1 1"


def test_moves():
    adapter = load("chess")
    game = adapter.parse_position("4k3/1P6/8/8/8/8/8/4K2R w K -")
    assert adapter.parse_move(game, "E1G1") == adapter.parse_move(game, "e1h1")
    assert adapter.format_move(adapter.parse_move(game, "b7b8N")) == "b7b8n"
    for text, error in ("b7b8", IllegalMoveError), ("e1e3", IllegalMoveError), ("O-O", UnreadableMoveError):
        with pytest.raises(error):
            adapter.parse_move(game, text)


def test_a_null_move_except_in_check():
    adapter = load("chess")
    game = adapter.parse_position("4k3/8/8/8/8/8/8/4K2R b K -")
    for text in "0000", "h1h8":
        game.play(adapter.parse_move(game, text))
    assert adapter.format_position(game.copy()).startswith("4k2R/8/8/8/8/8/8/4K3 b")
    with pytest.raises(IllegalMoveError, match="in check"):
        adapter.parse_move(game, "0000")
