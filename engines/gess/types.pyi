from typing import TypeAlias

from engines.core.bits import Ptr, Struct, U64Ptr, i32, u64
from engines.core.types import Move

FIRST: int
LAST: int
MAX_MOVES: int
MAX_RINGS: int
IDLE_LIMIT: int
KEPT_BOARDS: int
MAX_THREATS: int
FOOTPRINT: int
RING_WORD: int
RING_ROWS: int
INPUT_WORDS: int

Rows: TypeAlias = Ptr[int]
RowMoves: TypeAlias = Ptr[int]
Inputs: TypeAlias = Ptr[int]
Waves: TypeAlias = Ptr[int]
Patches: TypeAlias = Ptr[int]

class Board(Struct):
    stones: Rows
    ply: int
    idle: int
    cover: Rows
    span: Rows
    reach: Ptr[Rows]
    ring_count: Ptr[int]
    rings: Ptr[Ptr[int]]
    threat_count: int
    threats: Ptr[int]

BoardPtr: TypeAlias = Board

def origin_of(move: Move) -> i32: ...
def direction_of(move: Move) -> i32: ...
def target_of(move: Move) -> i32: ...
def step_of(direction: i32, stride: i32) -> i32: ...
def both(half: u64) -> u64: ...
def swapped(row: u64) -> u64: ...
def half_of(side: i32) -> u64: ...
def facing(rows: U64Ptr, y: i32) -> u64: ...
def widened(row: u64) -> u64: ...
def files_near(square: i32, radius: i32) -> u64: ...
def overlap(one: i32, other: i32) -> bool: ...
def patch(rows: U64Ptr, square: i32) -> u64: ...
def ring_centres(below: u64, row: u64, above: u64) -> u64: ...
def window(rows: U64Ptr, side: i32, square: i32) -> u64: ...
