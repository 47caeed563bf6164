from random import Random

import chess
import pytest

from plyworks.engines.core.perft import perft
from plyworks.engines.core.result import Result
from tests.games import SCALE, load
from tests.reference import reference_lines

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"


@pytest.mark.parametrize(
    ("fen", "depth", "leaves"), [(chess.STARTING_FEN, 5, 4865609), (KIWIPETE, 4, 4085603)]
)
def test_well_known_perft(fen, depth, leaves):
    assert perft(load("chess").parse_position(fen), depth) == leaves


@pytest.mark.parametrize("name", ["perft.epd", "perft_960.epd"])
def test_reference_perft(name):
    adapter = load("chess", UCI_Chess960="960" in name)
    for line in reference_lines(f"chess/{name}"):
        fen, *counts = line.split(";")
        for depth, leaves in (map(int, count.strip("D ").split()) for count in counts):
            if leaves < 2_000_000 * SCALE:
                assert perft(adapter.parse_position(fen), depth) == leaves, line


def agree(adapter, game, board):
    assert sorted(map(adapter.format_move, game.moves())) == sorted(map(board.uci, board.legal_moves)), (
        board.fen()
    )
    assert adapter.format_position(game) == board.fen()
    assert game.threatened == board.is_check()
    drawn = board.is_stalemate() or board.is_insufficient_material() or board.is_fifty_moves()
    assert (game.result() is Result.DRAW) == (drawn or board.is_repetition(3)), board.fen()


def play_beside_python_chess(adapter, board, random, plies):
    game = adapter.parse_position(board.fen())
    for _ in range(plies):
        agree(adapter, game, board)
        moves = list(board.legal_moves)
        if not moves:
            return
        special = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        move = random.choice(special if special and random.random() < 0.5 else moves)
        game.play(adapter.parse_move(game, board.uci(move)))
        board.push(move)
    assert game.key == adapter.parse_position(board.fen()).key


@pytest.mark.parametrize("chess960", [False, True])
def test_random_games_agree_with_python_chess(chess960):
    adapter = load("chess", UCI_Chess960=chess960)
    for seed in range(12 * SCALE):
        random = Random(seed)
        board = chess.Board.from_chess960_pos(random.randrange(960)) if chess960 else chess.Board()
        if seed % 2:  # clears the way for castling
            for square in chess.SquareSet(board.knights | board.bishops | board.queens):
                board.remove_piece_at(square)
        play_beside_python_chess(adapter, board, random, 250)


def test_composed_positions_agree_with_python_chess():
    adapter = load("chess")
    for seed in range(150 * SCALE):
        random, board = Random(seed), chess.Board.empty()
        letters = ["K", "k", *random.choices("QRBNPqrbnp", k=seed % 38)]
        for square, letter in zip(random.sample(range(8, 56), len(letters)), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if not board.was_into_check():
            play_beside_python_chess(adapter, board, random, 4)


@pytest.mark.parametrize(
    ("fen", "move", "value"),
    [
        ("4k3/8/2p5/3p4/8/8/3R4/4K3 w - -", "d2d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7a8q", 1300),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
        ("4k3/3p4/8/8/8/8/3Q4/3RK3 w - -", "d2d7", 100),
    ],
)
def test_exchanges(fen, move, value):
    adapter = load("chess")
    game = adapter.parse_position(fen)
    assert exchange_value(game, adapter.parse_move(game, move)) == value


def exchange_value(game, move):
    return max(value for value in range(-2000, 2000, 100) if game.see_at_least(move, value))


def test_reference_exchanges():
    adapter, wrong = load("chess"), []
    for line in reference_lines("chess/exchanges.epd"):
        fen, san, value, *_ = (part.strip() for part in line.split(";"))
        game, board = adapter.parse_position(fen), chess.Board(fen)
        try:
            move = board.parse_san(san)
        except chess.AmbiguousMoveError:  # the file means either
            move = next(move for move in board.legal_moves if board.san(move).endswith(san[1:]))
        found = exchange_value(game, adapter.parse_move(game, move.uci()))
        if found != int(value):
            wrong.append((fen, found))
    # There the file has Black recapture with the bishop, but cxd1=Q wins more.
    assert wrong == [("8/8/8/1k6/6b1/4N3/2p3K1/3n4 w - -", -800)]
