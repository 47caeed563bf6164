"""What the adapters tell people: rules, reasons and typed moves."""

from random import Random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plyworks.adapters.checkers.adapter import point_of
from plyworks.adapters.grid import format_square, parse_square
from plyworks.adapters.records import Record
from plyworks.adapters.registry import GAMES
from plyworks.arena.shared.view import new_record
from plyworks.engines.core.errors import AmbiguousMoveError, IllegalMoveError, MoveError, PositionError
from plyworks.launch import start_engine
from plyworks.protocol.adapter import Point
from plyworks.protocol.client import Go

FRC = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"
TWO_ROUTES = "B:W6,7,14,15:B2"
TWO_TAKERS = "4k3/8/8/8/8/2p5/1P1B4/4K3 w - -"


def reach(game, moves="", position=None, **options):
    return Record(game, moves.split(), position, options).replay()


def points(names):
    return [point_of(int(name)) if name.isdigit() else parse_square(name, 26, 26) for name in names.split()]


def gomoku(rule, black, white=""):
    adapter, game = reach("gomoku", Rule=rule)
    return adapter, adapter.set_up(game, 0, dict.fromkeys(points(black), 0) | dict.fromkeys(points(white), 1))


@pytest.mark.parametrize("name", GAMES)
def test_the_guide_explains_every_rule_and_its_example_is_legal(name):
    adapter, game = reach(name)
    assert len(adapter.rules()) >= 3
    assert adapter.example_move(game) == adapter.guide.first_move
    assert adapter.guide.first_move in adapter.guide.example
    rules = [option for option in adapter.options if option.changes_rules]
    keys = {f"{o.name}={choice}" if choice else o.name for o in rules for choice in o.choices or [""]}
    assert set(adapter.guide.options) == keys


@pytest.mark.parametrize(
    ("game", "position", "moves", "summary"),
    [
        ("chess", None, "f2f3 e7e5 g2g4 d8h4", "Black wins: checkmate"),
        ("chess", "7k/5Q2/8/8/8/8/8/K7 b", "", "Draw: stalemate"),
        ("chess", None, "g1f3 g8f6 f3g1 f6g8 " * 2, "Draw: threefold repetition"),
        ("chess", "7k/8/8/8/8/8/8/KN6 b", "", "Draw: insufficient material"),
        ("chess", "7k/8/8/8/8/8/8/KR6 b - - 99 80", "h8h7", "Draw: fifty moves"),
        ("checkers", "B:W18:B15", "15x22", "Black wins: White has no piece left"),
        ("checkers", "W:W5:B1", "", "Black wins: White has no move left"),
        ("checkers", "B:WK32:BK1", "1-5 32-28 5-1 28-32 " * 2, "Draw: threefold repetition"),
        ("gomoku", "bbbb1/5/5/5/5 b", "e5", "Black wins: five in a row"),
        ("gomoku", "bbwwb/wwbbw/bbwwb/wwbbw/bbww1 b", "e1", "Draw: the board is full"),
        ("gess", None, "k3-j3", "White wins: Black's last ring is broken"),
        ("pentago", "www3/6/6/ww4/6/6 b", "f1-tr-bl", "White wins: White has five in a row"),
        ("pentago", "wwwww1/bbbbb1/6/6/6/6 b", "", "Draw: five in a row for both"),
        ("chomp", None, "a1", "Second wins: First ate the poison"),
    ],
)
def test_a_finished_game_says_why(game, position, moves, summary):
    adapter, state = reach(game, moves, position)
    assert adapter.summary(state).startswith(summary)


@pytest.mark.parametrize(
    ("game", "position", "moves", "clicks", "reason"),
    [
        ("checkers", None, "11-15 22-18", "9 13", "a capture is compulsory and must be completed: 15x22"),
        ("checkers", None, "", "1", "blocked"),
        ("checkers", None, "11-15 24-20", "15 11", "only a king"),
        ("chess", None, "", "e4", "no piece on e4"),
        ("chess", None, "", "e7", "opponent's"),
        ("chess", None, "", "g1 g3", "a knight moves"),
        ("chess", None, "e2e4 e7e5", "d1 d4", "in the way"),
        ("chess", "4r1k1/8/8/8/8/8/4N3/4K3 w", "", "e2", "pinned"),
        ("chess", "4r1k1/8/8/8/8/8/P7/4K3 w", "", "a2", "in check"),
        ("chess", "5rk1/8/8/8/8/8/8/4K2R w K", "", "e1 g1", "attacked"),
        ("chess", "6k1/8/8/8/8/8/8/4K2R w -", "", "e1 g1", "have not moved"),
        ("gomoku", None, "h8", "h8", "h8 is taken"),
        ("gomoku", None, "", "z1", "off the board"),
        ("gess", None, "", "i7", "no direction"),
        ("gess", None, "", "i6 i10", "up to 3"),
        ("pentago", None, "", "a1 a1 b2", "different quadrants"),
        ("chomp", None, "c3", "d4", "d4 has been eaten"),
        ("chomp", None, "a1", "b1", "over"),
    ],
)
def test_a_refused_click_says_why(game, position, moves, clicks, reason):
    adapter, state = reach(game, moves, position)
    assert reason in adapter.refusal(state, points(clicks))


@pytest.mark.parametrize("name", GAMES)
def test_exactly_the_clicks_that_lead_nowhere_are_refused(name):
    (adapter, game), random = reach(name), Random(1)
    size = len(adapter.cells(game)) + 1
    while game.result() == "none" and game.ply < 40:
        move = random.choice(game.moves())
        clicks = adapter.clicks(move)
        assert move in adapter.routes(game, clicks)
        assert adapter.read_move(game, adapter.label(game, move)) == move
        for count in range(len(clicks) + 1):
            made, other = clicks[:count], Point(random.randrange(-1, size), random.randrange(size))
            assert not adapter.refusal(game, made)
            leads_on = other in adapter.next_clicks(game, made) or adapter.routes(game, (*made, other))
            assert bool(adapter.refusal(game, (*made, other))) != bool(leads_on)
        game.play(move)


def test_a_jump_by_its_ends_has_two_routes():
    adapter, game = reach("checkers", position=TWO_ROUTES)
    assert not adapter.refusal(game, points("2 18"))
    assert sorted(map(adapter.format_move, adapter.routes(game, points("2 18")))) == ["2x11x18", "2x9x18"]


def test_97_first_moves_of_gess_lose_at_once():
    adapter, game = reach("gess")
    assert sum(bool(adapter.loses_at_once(game, move)) for move in game.moves()) == 97


@pytest.mark.parametrize(("rule", "count"), [("renju", 5), ("standard", 5), ("caro", 5), ("freestyle", 10)])
def test_the_five_is_marked_and_not_the_overline(rule, count):
    adapter, game = gomoku(rule, "e8 f8 g8 i8 j8 h9 h10 h11 h12")
    game.play(adapter.parse_move(game, "h8"))
    cells = set(map(format_square, adapter.winning_cells(game)))
    assert len(cells) == count
    assert cells >= {"h8", "h9", "h10", "h11", "h12"}


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-overline"])
def test_a_side_has_winning_cells_just_when_it_has_won(rule):
    random = Random(2)
    for _ in range(15):
        adapter, game = reach("gomoku", Rule=rule, BoardSize="8")
        while game.result() == "none":
            game.play(random.choice(game.moves()))
        assert (adapter.clicks(game.history[-1])[0] in adapter.winning_cells(game)) == (
            game.result() != "draw"
        )


@pytest.mark.parametrize(
    ("black", "foul"),
    [
        ("e8 f8 g8 i8 j8", "six or more"),
        ("e8 f8 g8 h9 h10 h11", "two fours"),
        ("e8 g8 i8 k8", "two fours"),
        ("f8 g8 h9 h10", "two open threes"),
    ],
)
def test_a_renju_foul_is_named(black, foul):
    adapter, game = gomoku("renju", black)
    assert foul in adapter.refusal(game, points("h8"))


@pytest.mark.parametrize(
    ("game", "position", "move", "spellings"),
    [
        ("chess", None, "g1f3", "nf3|NF3|Nf3!|g1 f3|G1-F3|Ng1-f3|♘f3|n f3"),
        ("chess", None, "b2b4", "b4|B4|b2 b4|B2B4|Pb4"),
        ("chess", TWO_TAKERS, "b2c3", "bxc3|bc3"),
        ("chess", TWO_TAKERS, "d2c3", "Bxc3|d2xc3"),
        ("chess", "4k3/8/8/8/8/8/3B4/4K3 w", "d2c3", "bc3|BC3"),
        ("chess", "4k3/P7/8/8/8/8/8/4K2R w K", "e1g1", "O-O|0-0|oo|e1 g1|e1h1|kg1"),
        ("chess", "4k3/P7/8/8/8/8/8/4K2R w K", "a7a8b", "a8=B|a8b|a7 a8 b"),
        ("checkers", None, "11-15", "11 15|11 - 15|11,15|11x15| 11  15 "),
        ("checkers", TWO_ROUTES, "2x9x18", "2 9 18|2 x 9 x 18"),
        ("gomoku", None, "e5", "E5|e 5| e5 "),
        ("gess", None, "i6-i9", "i6 i9|I6I9|i6xi9|i6 - i9"),
        ("pentago", None, "b5-tl-br", "b5 tl br|B5 BR TL|b5tlbr"),
        ("chomp", None, "e5", "E5|E 5"),
    ],
)
def test_typed_moves(game, position, move, spellings):
    adapter, state = reach(game, position=position)
    assert {adapter.format_move(adapter.read_move(state, text)) for text in spellings.split("|")} == {move}


@pytest.mark.parametrize(
    ("game", "position", "text", "error"),
    [
        ("chess", TWO_TAKERS, "BXC3", AmbiguousMoveError),
        ("chess", "4k3/8/8/8/8/2p5/1P6/4K3 w", "Bxc3", IllegalMoveError),
        ("chess", "4k3/P7/8/8/8/8/8/4K3 w", "a8", AmbiguousMoveError),
        ("chess", None, "e4q", IllegalMoveError),
        ("checkers", TWO_ROUTES, "2 18", AmbiguousMoveError),
    ],
)
def test_a_typed_move_is_never_guessed(game, position, text, error):
    adapter, state = reach(game, position=position)
    with pytest.raises(error):
        adapter.read_move(state, text)


@pytest.mark.parametrize("chess960", [False, True])
def test_every_san_of_python_chess_is_read(chess960):
    random = Random(3)
    board = chess.Board.from_chess960_pos(random.randrange(960)) if chess960 else chess.Board()
    adapter, game = reach("chess", position=board.fen(), UCI_Chess960=str(chess960))
    while not board.is_game_over() and board.ply() < 200:
        for move in board.legal_moves:
            assert adapter.format_move(adapter.read_move(game, board.san(move))) == move.uci()
        board.push(move := random.choice(list(board.legal_moves)))
        game.play(adapter.parse_move(game, move.uci()))


@pytest.mark.parametrize("name", GAMES)
@given(text=st.text("abehBNKOqtlrxp01258 -=İ", max_size=8) | st.text(max_size=8))
def test_any_text_is_a_legal_move_or_a_move_error(name, text):
    adapter, game = reach(name)
    try:
        move = adapter.read_move(game, text)
    except MoveError:
        return
    assert move in game.moves()


def test_a_chess960_fen_keeps_its_castling_rights():
    for text in (FRC, FRC.replace("KQkq", "HFhf"), "0"):
        record = new_record("chess", {}, text)
        assert (record.position, record.options) == (FRC, {"UCI_Chess960": "true"})
    with pytest.raises(PositionError, match="0 to 959"):
        new_record("chess", {}, "960")


@pytest.mark.parametrize(
    ("fen", "chess960", "told"), [(FRC, False, True), (FRC, True, False), (chess.STARTING_FEN, False, False)]
)
def test_the_engine_says_when_it_drops_chess960_rights(fen, chess960, told):
    lines = []
    with start_engine("chess", {"UCI_Chess960": chess960}) as engine:
        assert not engine.search(fen, [], Go(depth=1), lines.append).error
    assert any("UCI_Chess960" in line.string for line in lines) == told
