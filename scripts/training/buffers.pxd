# The training kernel's plain data.
from plyworks.engines.core.bits cimport f32, i32, i64

cdef enum:  # the fields of a sample: see shards.py
    SCORE, BASE, BUCKET, OWN, OTHER, COUNT, INPUTS

cdef enum:
    SEGMENT = 16  # samples of a run that go forward together, and then backward
    CHUNK = 1024  # weights that stay in the cache from one of the optimiser's loops to the next

ctypedef f32 Chunk[<int>CHUNK]

# An input row that comes on (1) or goes off (-1).
ctypedef struct Change:
    i32 offset, sign

ctypedef Change* ChangePtr

# How one side's sums follow from those of the sample before, or from nothing.
ctypedef struct Update:
    ChangePtr changes
    i32 count
    bint is_fresh
    i32 first_row, mask  # the perspective

ctypedef Update* UpdatePtr

# What the backward pass needs of a sample.
ctypedef struct Step:
    Update sides[2]
    i32 mover, first_output
    f32 slopes[16]  # of the loss, by each output

ctypedef Step* StepPtr

ctypedef struct Layout:
    i32 inputs, width, buckets, outputs, king_word
    i32 king_buckets[64]
    i64 biases, output_rows, output_biases  # where they start among the weights
    f32 steepness
