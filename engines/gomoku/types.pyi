from typing import TypeAlias

from engines.core.bits import Ptr, Struct

BLACK: int
WHITE: int
WALL: int
DEAD: int
FOUL: int
ONE: int
OPEN_ONE: int
TWO: int
OPEN_TWO: int
WIDE_TWO: int
FREE_TWO: int
THREE: int
WIDE_THREE: int
OPEN_THREE: int
FREE_THREE: int
FOUR: int
OPEN_FOUR: int
FIVE: int
SHAPES: int
MAKES_FIVE: int
MAKES_WIN: int
MAKES_FOUR: int
MAKES_FOUR_THREE: int
MAKES_FORK: int
MAKES_THREE: int
PROMISING: int
SUSPECT: int
IS_FOUL: int
CHAINS: int
CODES: int
MAX_CELLS: int
VALUE_BIAS: int

class Pattern(Struct):
    moving: int
    waiting: int
    attack: int
    defence: int
    threats: int
    notes: int

class Place(Struct):
    line: Ptr[int]
    shift: Ptr[int]

class Grid(Struct):
    shapes: Ptr[int]
    tables: Ptr[Pattern]
    threats: Ptr[Ptr[int]]
    reach: int
    steps: Ptr[int]
    lines: Ptr[int]
    places: Place
    crossings: Ptr[int]

class Totals(Struct):
    values: Ptr[int]
    threats: Ptr[int]
    cell: int
    delays: int

GridPtr: TypeAlias = Grid
PatternPtr: TypeAlias = Pattern
PlacePtr: TypeAlias = Place
TotalsPtr: TypeAlias = Totals
