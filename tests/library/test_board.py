"""Boards and records, through `import plyworks`."""

import copy
import pickle
from contextlib import suppress
from random import Random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plyworks
from plyworks import GAMES, Board, InputError
from plyworks.adapters.records import Record
from plyworks.engines.chess.rules import ChessRules
from plyworks.engines.core.game import Game

SET_UPS = [
    *((game, None, {}) for game in GAMES),
    ("chess", "77", {}),
    ("gomoku", None, {"rule": "renju", "board_size": 7}),
    ("gomoku", "6/6/2b3/6/6 w", {}),
    ("gess", None, {"Rule": "go"}),
    ("chomp", "9,4,4,1 2", {}),
]
JUNK = st.one_of(
    st.none(),
    st.integers(),
    st.floats(),
    st.binary(max_size=4),
    st.text(max_size=9),
    st.lists(st.integers(), max_size=1),
)


class Tagged(Board):
    pass


def playout(board, seed, plies=80):
    random = Random(seed)
    while not board.is_game_over() and len(board.move_stack) < plies:
        board.push(random.choice(board.legal_moves))
        yield board


@pytest.mark.parametrize(("game", "position", "options"), SET_UPS)
def test_a_board_agrees_with_its_adapter_and_survives_every_round_trip(game, position, options):
    for seed in range(3):
        board = Board(game, position, options)
        seen = [board.copy()] + [each.copy() for each in playout(board, seed)]
        adapter, state = board.record().replay()
        assert board.legal_moves == list(map(adapter.format_move, state.moves()))
        assert (board.result(), board.outcome() is None) == (state.result(), not board.is_game_over())
        (tree,) = plyworks.parse_games(plyworks.format_games(board), game)
        assert tree.result == board.result()
        for twin in (
            copy.copy(board),
            copy.deepcopy(board),
            pickle.loads(pickle.dumps(board)),
            Board.from_tree(tree),
        ):
            assert (twin, hash(twin), twin.move_stack) == (board, hash(board), board.move_stack)
            twin.pop()
            assert twin != board
        assert eval(repr(seen[-2])) == seen[-2]
        for before in reversed(seen[:-1]):
            assert board.pop() in before.legal_moves
            assert board == before


@pytest.mark.parametrize("start", [None, "300"])
def test_chess_agrees_with_python_chess(start):
    """One name is several moves, such as e1g1 by a king or a rook, and all boards share the names."""
    for seed in range(25):
        theirs = chess.Board.from_chess960_pos(300) if start else chess.Board()
        for board in playout(Board("chess", start), seed, 150):
            theirs.push_uci(board.move_stack[-1])
            assert sorted(board.legal_moves) == sorted(move.uci() for move in theirs.legal_moves)
        assert board.position().split()[:3] == theirs.fen().split()[:3]


def test_equality_is_of_game_rules_and_position():
    one, other = Board("gomoku"), Board("gomoku")
    for first, second in zip(("a1", "b1", "c1"), ("c1", "b1", "a1"), strict=True):
        one.push(first)
        other.push(second)
    assert len({one, other, Board("gomoku", one.position(), rule="caro"), Board("pentago"), "a1"}) == 4


def test_a_subclass_keeps_its_class_and_fields():
    board = Tagged("chomp")
    board.tag = 7
    twin = Tagged.__new__(Tagged)
    twin.__setstate__(board.__getstate__())
    assert [(type(each), each.tag) for each in (board.copy(), copy.deepcopy(board), twin)] == [
        (Tagged, 7)
    ] * 3


@pytest.mark.parametrize("base", [Game, ChessRules])
def test_rules_in_plain_python_are_refused(base):
    class Mine(base):
        def __init__(self):
            pass

    for make in (Mine, lambda: Game(10)):
        with pytest.raises(TypeError, match="no compiled rules"):
            make()


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Board("go"), "UnknownGameError"),
        (lambda: Board("gomoku", board_size=23), "OptionError"),
        (lambda: Board("chess", hash=1), "OptionError"),
        (lambda: Board("chess", "8/8/8/8/8/8/8/8 w"), "PositionError"),
        (lambda: Board("chomp", "1," * 10**6), "PositionError"),
        (lambda: Board().push(796), "UnreadableMoveError"),
        (lambda: Board().push("Nf3", strict=True), "UnreadableMoveError"),
        (lambda: Board().push("0000"), "IllegalMoveError"),
        (lambda: Board().push("0000", strict=True), "IllegalMoveError"),
        (lambda: Board().pop(), "IllegalMoveError"),
        (lambda: Board("chess", "4k3/P7/8/8/8/8/8/4K3 w").push("a8"), "AmbiguousMoveError"),
        (lambda: plyworks.parse_games("1. e5 *", "chess"), "RecordError"),
        (lambda: plyworks.format_games([Board(), Board("gess")]), "RecordError"),
        (lambda: plyworks.format_games(plyworks.Tree.of(Record("chess", ["e2e5"]))), "RecordError"),
    ],
)
def test_each_fault_has_its_error(call, error):
    with pytest.raises(getattr(plyworks, error)):
        call()


def test_a_game_stops_at_its_limit():
    board = Board()
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * 3000:
        board.push(move)
    with pytest.raises(plyworks.IllegalMoveError, match="12000 plies"):
        board.push("g1f3")
    assert len(board.copy().move_stack) == 12_000


@given(
    st.sampled_from(GAMES) | JUNK,
    JUNK,
    JUNK | st.dictionaries(st.sampled_from(["rule", "rows", "BoardSize", 1]), JUNK),
)
def test_any_arguments_make_a_board_or_an_input_error(game, position, options):
    for arguments in ((game, position), (game, None, options)):
        with suppress(InputError):
            assert Board(*arguments).status()


def exercise(board):
    for ask in (Board.status, Board.outcome, Board.example_move, Board.winning_cells, Board.cells, str, repr):
        ask(board)


@pytest.mark.parametrize("game", GAMES)
@settings(deadline=None, max_examples=40)
@given(seed=st.integers(0, 2**32), junk=JUNK)
def test_mangled_positions_and_moves_are_refused_or_playable(game, seed, junk):
    random = Random(seed)
    *_, board = playout(Board(game), seed, random.randrange(1, 30))
    moves = [*Board(game).legal_moves, *board.move_stack]

    def mangled(text):
        letters = list(text)
        for _ in range(random.randrange(3)):
            letters[random.randrange(len(letters))] = random.choice([*text, "", "9", "K", "²"])
        return "".join(letters)

    with suppress(plyworks.PositionError):
        board = Board(game, mangled(board.position()))
    for _ in range(12):
        exercise(board)
        before, legal = board.copy(), board.legal_moves
        move = random.choice([junk, mangled(random.choice(moves)), *legal[-1:]])
        try:
            board.label(move), board.loses_at_once(move), board.push(move)
        except plyworks.MoveError:
            assert board == before
        else:
            assert board.move_stack[-1] in legal
