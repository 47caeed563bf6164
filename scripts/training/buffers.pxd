# The training kernel's plain data.
from plyworks.engines.core.bits cimport f32, i32

cdef enum:  # the fields of a sample: see samples.py
    SCORE = 0
    BASE = 1
    BUCKET = 2
    PERSPECTIVES = 3
    COUNT = 5
    ACTIVE = 6

cdef enum:
    BLOCK = 32

ctypedef struct Block:
    f32 values[<int>BLOCK]

ctypedef Block* BlockPtr

ctypedef struct Layer:
    f32 values[4096]  # both views of the widest network
    f32 terms[4096]

# Where each part starts among the weights.
ctypedef struct Layout:
    i32 width
    i32 biases
    i32 output_rows
    i32 output_biases
