from typing import TypeAlias

from engines.core.bits import Ptr, Struct

CELLS: int
SWAPS: int
WORDS: int
LANE: int
LANE_MASK: int
EXACT: int
FEATURES: int

Arrangements: TypeAlias = int
Features: TypeAlias = Ptr[int]
Counts: TypeAlias = Ptr[int]

class Geometry(Struct):
    all_cells: int
    board_lines: Ptr[int]
    line_cells: Ptr[int]
    line_list: Ptr[Ptr[int]]
    line_arrangements: Ptr[int]
    through: Ptr[Ptr[int]]
    straight: Ptr[Ptr[int]]
    in_reach: Ptr[Ptr[int]]
    swapped: Ptr[Ptr[int]]
    after: Ptr[Ptr[int]]
    tile_in: Ptr[Ptr[int]]
    quadrant_of: Ptr[Ptr[int]]
    near: Ptr[Ptr[int]]

class Sight(Struct):
    stones: Ptr[int]
    live: Ptr[Ptr[int]]
    total: Ptr[int]
    tally: Ptr[Ptr[int]]
    hot: Ptr[int]
    completes: Ptr[Ptr[int]]
    fives: Ptr[int]
    asked: Ptr[int]
    forcing: Ptr[int]

class Proof(Struct):
    key: int
    wins: int
    fails: int

GeometryPtr: TypeAlias = Geometry
SightPtr: TypeAlias = Sight
ProofPtr: TypeAlias = Proof

def around(g: GeometryPtr, some: Arrangements) -> Arrangements: ...
def weigh(tally: int, weights: int) -> int: ...
