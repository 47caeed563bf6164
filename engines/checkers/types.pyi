from typing import TypeAlias

from engines.core.bits import Ptr, Struct, i32, u64
from engines.core.types import Move

LAST_BIT: int
END_SHIFT: int
CAPTURE_SHIFT: int
SIDE_SHIFT: int
ROUTE_SHIFT: int
MAX_MOVES: int
QUIET_LIMIT: int
NOT_IN_TABLE: int
TABLE_DRAW: int

class Board(Struct):
    own: u64
    foe: u64
    kings: u64

class State(Struct):
    mover: Board
    waiter: Board
    quiet: i32
    steps: i32

BoardPtr: TypeAlias = Board
StatePtr: TypeAlias = State
PieceKeys: TypeAlias = Ptr[int]
Inputs: TypeAlias = Ptr[int]
MoveList: TypeAlias = Ptr[int]
Reversals: TypeAlias = Ptr[int]
Binomials: TypeAlias = Ptr[int]

def all_but(squares: u64) -> u64: ...
def far_row() -> u64: ...
def vacant(board: BoardPtr) -> u64: ...
def above(squares: u64) -> u64: ...
def below(squares: u64) -> u64: ...
def steppers(board: BoardPtr) -> u64: ...
def jumpers(board: BoardPtr) -> u64: ...
def start_of(move: Move) -> i32: ...
def end_of(move: Move) -> i32: ...
def captured_by(move: Move) -> u64: ...
def is_zeroing(board: BoardPtr, move: Move) -> bool: ...
def is_win(entry: i32) -> bool: ...
def crowns(end: i32) -> bool: ...
