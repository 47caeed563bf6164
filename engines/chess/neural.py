"""Chess evaluated by a network.

An input is a piece on a square. Each side sees the board from its own end, with its king on files a to d.
"""

from __future__ import annotations

from cython import cast, cclass, cfunc, declare, exceptval, final, inline, nogil, sizeof
from cython.cimports.plyworks.engines.chess.evaluation import lone_king_score
from cython.cimports.plyworks.engines.chess.game import Chess
from cython.cimports.plyworks.engines.chess.squares import king_square
from cython.cimports.plyworks.engines.chess.types import PositionPtr
from cython.cimports.plyworks.engines.core.bits import I16Ptr, IntPtr, U64Ptr, clamp, i32, lsb, popcount, u64
from cython.cimports.plyworks.engines.core.game import Game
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


@cfunc
@nogil
@exceptval(check=False)
def list_inputs(p: PositionPtr, out: IntPtr) -> i32:
    pieces: u64 = p.sides[0] | p.sides[1]
    count: i32 = 0
    while pieces:
        out[count] = p.board[lsb(pieces)] * 64 + lsb(pieces)
        count += 1
        pieces &= pieces - 1
    return count


def network_inputs(game: Chess, buckets: i32) -> Encoding | None:
    """None where the network goes unused."""
    if lone_king_score(game.p) != NO_SCORE:
        return None
    inputs: IntPtr = cast(IntPtr, game.scratch)
    active = [inputs[i] for i in range(list_inputs(game.p, inputs))]
    return (
        bucket_of(game.p, buckets),
        perspective_of(game.p, game.turn),
        perspective_of(game.p, game.turn ^ 1),
        active,
    )


@final
@cclass
class NeuralChess(Chess):
    """Hidden sums are brought up to date only when a position is evaluated."""

    network = declare(Network)
    sums = declare(I16Ptr)  # a ring of 64 plies, with a row for each side
    owners = declare(U64Ptr)  # the key of the position that each row belongs to

    def __init__(self, diagram: Diagram, network: Network) -> None:
        Chess.__init__(self, diagram)
        self.network = network
        self.sums = cast(I16Ptr, self.reserve(128 * network.width * 2))
        self.owners = cast(U64Ptr, self.reserve(128 * sizeof(u64)))

    def origin(self) -> Game:
        return NeuralChess(self.start, self.network)

    @cfunc
    @nogil
    @exceptval(check=False)
    def row(self, back: i32, side: i32) -> i32:
        return ((self.ply - back) & 63) * 2 + side

    @cfunc
    @nogil
    @exceptval(check=False)
    def sums_for(self, side: i32) -> I16Ptr:
        """Updates from the nearest earlier position with sums and the same perspective, or refreshes."""
        perspective: i32 = perspective_of(self.p, side)
        back: i32 = 0
        while self.owners[self.row(back, side)] != (self.p - back).key:
            back += 1
            if back > min(self.ply, 10) or perspective_of(self.p - back, side) != perspective:
                return self.refresh(side, perspective)
        sums: I16Ptr = self.sums + self.row(back, side) * self.network.width
        while back:
            back -= 1
            p: PositionPtr = self.p - back
            before: I16Ptr = sums
            sums = self.sums + self.row(back, side) * self.network.width
            self.network.update(sums, before, p.placed, p.placed_count, p.lifted, p.lifted_count, perspective)
            self.owners[self.row(back, side)] = p.key
        return sums

    @cfunc
    @nogil
    @exceptval(check=False)
    def refresh(self, side: i32, perspective: i32) -> I16Ptr:
        sums: I16Ptr = self.sums + self.row(0, side) * self.network.width
        inputs: IntPtr = cast(IntPtr, self.scratch)
        self.network.update(
            sums, self.network.biases, inputs, list_inputs(self.p, inputs), inputs, 0, perspective
        )
        self.owners[self.row(0, side)] = self.key
        return sums

    @cfunc
    @nogil
    @exceptval(check=False)
    def evaluate(self) -> Score:
        score: Score = lone_king_score(self.p)
        if score != NO_SCORE:
            return score
        own: I16Ptr = self.sums_for(self.turn)
        score = self.network.output(
            own, self.sums_for(self.turn ^ 1), bucket_of(self.p, self.network.buckets)
        )
        fading: i32 = 200 - min(self.p.clock, 100)  # an edge is worth less while nothing comes of it
        return clamp(score, -15000, 15000) * fading // 200
