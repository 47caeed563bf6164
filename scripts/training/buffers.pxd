# The training kernel's plain data.
from plyworks.engines.core.bits cimport f32, i32, i64

cdef enum:  # the fields of a sample: see shards.py
    SCORE, BASE, BUCKET, OWN, OTHER, COUNT, INPUTS

cdef enum:
    BLOCK = 32  # numbers that stay in registers

ctypedef struct Block:
    f32 values[<int>BLOCK]

ctypedef Block* BlockPtr

# Rows of the weights or of their gradient, each with a factor.
ctypedef struct Rows:
    i32 count
    i64 offsets[4098]
    f32 factors[4098]

ctypedef Rows* RowsPtr

ctypedef struct Layout:
    i32 inputs, width, buckets, outputs, king_word
    i32 king_buckets[64]
    i64 biases, output_rows, output_biases  # where they start among the weights
    f32 steepness
    i32 is_open[2]  # whether a side has sums ...
    i32 firsts[2]  # ... and their perspective: the first input row, and the mask
    i32 masks[2]
