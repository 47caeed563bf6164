"""Chess evaluated by a network.

An input is a piece on a square. Each side sees the board from its own end, with its king on files a to d.
"""

from __future__ import annotations

from cython import cast, cclass, cfunc, declare, exceptval, final, inline, nogil, sizeof, void
from cython.cimports.plyworks.engines.chess.evaluation import lone_king_score
from cython.cimports.plyworks.engines.chess.game import Chess
from cython.cimports.plyworks.engines.chess.squares import king_square
from cython.cimports.plyworks.engines.chess.types import PositionPtr
from cython.cimports.plyworks.engines.core.accumulator import Accumulator
from cython.cimports.plyworks.engines.core.bits import U64Ptr, clamp, i32, popcount, u64
from cython.cimports.plyworks.engines.core.game import Game
from cython.cimports.plyworks.engines.core.layers import KING_BUCKET, SLOTS
from cython.cimports.plyworks.engines.core.network import Network
from cython.cimports.plyworks.engines.core.types import NO_SCORE, Score

from plyworks.engines.chess.diagram import Diagram
from plyworks.engines.core.network_file import Encoding

INPUTS = 768


@cfunc
@inline
@nogil
@exceptval(check=False)
def perspective_of(p: PositionPtr, side: i32) -> i32:
    """XORed with 64 x piece + square, this swaps colours and ranks for Black, and mirrors the files."""
    return (64 + 56) * side + (7 if king_square(p, side) & 4 else 0)


@cfunc
@inline
@nogil
@exceptval(check=False)
def bucket_of(p: PositionPtr, buckets: i32) -> i32:
    return min((popcount(p.sides[0] | p.sides[1]) - 1) * buckets // 32, buckets - 1)


@final
@cclass
class NeuralChess(Chess):
    """Hidden sums are brought up to date only when a position is evaluated."""

    network = declare(Network)
    accumulator = declare(Accumulator)
    inputs = declare(U64Ptr)
    owners = declare(U64Ptr)  # the key of the position in each of the accumulator's slots

    def __init__(self, diagram: Diagram, network: Network) -> None:
        Chess.__init__(self, diagram)
        self.network = network
        self.accumulator = Accumulator(network, 0)
        self.inputs = cast(U64Ptr, self.reserve((12 + SLOTS) * sizeof(u64)))
        self.owners = self.inputs + 12

    def origin(self) -> Game:
        return NeuralChess(self.start, self.network)

    def network_inputs(self) -> Encoding | None:
        """None where the network goes unused."""
        if lone_king_score(self.p) != NO_SCORE:
            return None
        self.set_inputs(self.p)
        return self.accumulator.encode(self.inputs, self.turn, bucket_of(self.p, self.network.buckets))

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def set_inputs(self, p: PositionPtr) -> void:
        i: i32
        for i in range(6):
            self.inputs[2 * i], self.inputs[2 * i + 1] = p.kinds[i] & p.sides[0], p.kinds[i] & p.sides[1]
        for i in range(2):
            mask: i32 = perspective_of(p, i)
            king_bucket: i32 = self.network.king_buckets[(king_square(p, i) ^ mask) & 63]
            self.accumulator.perspectives[i] = mask + KING_BUCKET * king_bucket

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        score: Score = lone_king_score(self.p)
        if score != NO_SCORE:
            return score
        # The parent's other moves will gain from its sums too.
        if self.ply and self.owners[self.ply - 1 & SLOTS - 1] != (self.p - 1).key:
            self.set_inputs(self.p - 1)
            self.accumulator.update(self.inputs, self.ply - 1)
            self.owners[self.ply - 1 & SLOTS - 1] = (self.p - 1).key
        self.set_inputs(self.p)
        self.owners[self.ply & SLOTS - 1] = self.key
        score = self.accumulator.score(
            self.inputs, self.ply, self.turn, bucket_of(self.p, self.network.buckets)
        )
        fading: i32 = 200 - min(self.p.clock, 100)  # an edge is worth less while nothing comes of it
        return clamp(score, -15000, 15000) * fading // 200
