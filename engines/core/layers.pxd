# Plain data of the networks and their accumulator.
from plyworks.engines.core.bits cimport i16, i32

cdef enum:
    KING_BUCKET = 65536  # a perspective is a mask that inputs are XORed with, plus this for each king bucket
    SLOTS = 32  # positions that an accumulator holds

ctypedef struct Changes:
    i32 adds
    i32 removes

ctypedef struct Activations:
    i16 values[4096]
    i32 totals[4]

cdef enum:
    WHOLE_VECTORS = 0xFE0  # leaves a width as it is, and tells the compiler that its loops have no remainder


cdef inline i16 activate(i16 value) noexcept nogil:
    cdef i16 positive = value if value > 0 else 0
    return positive if positive < 255 else 255
