"""The endgame tables in use: those of DTM, which lie in memory, and with them those of DTZ.

A slice of DTM has a byte a position: the plies to the end under best play, with no draw rule.
"""

from __future__ import annotations

from cython import cast, cclass, cfunc, exceptval, nogil, sizeof
from cython.cimports.plyworks.engines.checkers.dtz import DtzTables
from cython.cimports.plyworks.engines.checkers.indexing import index_of, slice_of
from cython.cimports.plyworks.engines.checkers.types import NOT_IN_TABLE, BoardPtr
from cython.cimports.plyworks.engines.core.bits import U8Ptr, U64Ptr, i32, popcount, u64
from cython.cimports.plyworks.engines.core.memory import Memory

from plyworks.engines.checkers.indexing import number_of
from plyworks.engines.checkers.slices import MOST_PIECES, Material


@cclass
class EndgameTables(Memory):
    def __init__(self) -> None:
        self.most_pieces = 0
        self.slices: dict[Material, bytes] = {}
        self.dtz = DtzTables()
        self.addresses: U64Ptr = cast(U64Ptr, self.reserve(8**4 * sizeof(u64)))

    def add(self, material: Material, entries: bytes) -> None:
        if min(material) < 0 or sum(material) > MOST_PIECES or len(entries) != material.size:
            raise ValueError(f"not a table of {material.name}")
        kept: bytes = self.slices.setdefault(material, entries)
        self.addresses[number_of(material)] = cast(u64, cast(U8Ptr, kept))
        self.most_pieces = max(self.most_pieces, sum(material))

    @cfunc
    @nogil
    @exceptval(check=False)
    def probe(self, board: BoardPtr) -> i32:
        """The position's DTM entry, or NOT_IN_TABLE."""
        if not board.own:
            return 0
        if popcount(board.own | board.foe) > self.most_pieces:
            return NOT_IN_TABLE
        entries: U8Ptr = cast(U8Ptr, self.addresses[slice_of(board)])
        return entries[index_of(board)] if entries else NOT_IN_TABLE
