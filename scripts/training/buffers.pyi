from typing import TypeAlias

from engines.core.bits import Ptr, Struct, f32

SCORE: int
BASE: int
BUCKET: int
VIEWS: int
COUNT: int
ACTIVE: int
BLOCK: int

class Block(Struct):
    values: Ptr[f32]

BlockPtr: TypeAlias = Block

class Layer(Struct):
    values: Ptr[f32]
    terms: Ptr[f32]

class Layout(Struct):
    width: int
    biases: int
    output_rows: int
    output_biases: int
