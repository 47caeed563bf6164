"""Varied start positions for chess."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

import chess

from plyworks.engines.chess.diagram import START, Diagram
from plyworks.engines.chess.neural import NeuralChess
from plyworks.engines.core.errors import PositionError
from plyworks.engines.core.network import Network

ODDS = "P", "P", "PP", "N", "B", "NP", "R", "BP", "BN", "RP", "RR", "Q", "RN", "BNN"  # taken from a side


def chess960(random: Random) -> Diagram:
    ranks = [chess.BaseBoard.from_chess960_pos(random.randrange(960)).board_fen()[:8] for _ in range(2)]
    return START._replace(board=ranks[0].upper() + START.board[8:56] + ranks[1], castling=2**64 - 1)


def unbalanced(random: Random) -> Diagram:
    board, first = list(START.board), random.randrange(len(ODDS))
    odds = [ODDS[first], random.choice(ODDS[max(first - 3, 0) : first + 1])]
    random.shuffle(odds)
    for piece in odds[0] + odds[1].lower():
        board[random.choice([square for square in range(64) if board[square] == piece])] = "."
    return START._replace(board="".join(board))


def ending(random: Random) -> Diagram:
    """About even material, scattered, with kings and pawns nearer their own ends."""
    board, pawns = ["."] * 64, random.randint(0, 6)
    pieces = random.choices("RRRBBNNQ", k=random.choice((0, 1, 1, 1, 2, 2, 3)))
    for side in range(2):
        own = [each if random.random() < 0.7 else random.choice(["B", "N", "R", "P", ""]) for each in pieces]
        for piece in "K" + "P" * max(pawns + random.randint(-1, 1), 0) + "".join(own):
            rank = int(random.triangular(1, 7, 1) if piece == "P" else random.triangular(0, 8, 1))
            board[(8 * rank + random.randrange(8)) ^ 56 * side] = piece.lower() if side else piece
    return Diagram("".join(board), random.randrange(2))


def table_ending(random: Random, pieces: int) -> Diagram:
    """Draws hide behind rook pawns, and where the defending king is in front of the pawn."""
    board, file = ["."] * 64, random.choice((0, 7, random.randrange(8), random.randrange(8)))
    for piece in [*random.choices("PPBBBNpppbnrrqR", k=pieces - 3), "K"]:
        board[random.randrange(64)] = piece
    board[8 * random.randint(1, 6) + file] = random.choice("PPPPPPPPRQ")
    board[random.choice((random.randrange(64), (56 + file) ^ random.choice((0, 1, 2, 8, 9, 16, 18))))] = "k"
    return Diagram("".join(board), random.randrange(2))


def varied_start(random: Random, network: Network, table_pieces: int = 0) -> tuple[NeuralChess, int]:
    """A game, and the plies of its opening that are to be played loosely."""
    makers: list[Callable[[Random], Diagram]] = [lambda _: START, chess960, unbalanced, ending]
    while True:
        maker = random.choices(makers, (58, 12, 10, 20))[0]
        diagram = table_ending(random, table_pieces) if table_pieces else maker(random)
        with suppress(PositionError):
            return NeuralChess(diagram, network), random.randint(2, 10) * bool(diagram.castling)
