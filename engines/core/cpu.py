"""What the processor can run."""

from cython import cast
from cython.cimports.plyworks.engines.core.bits import cpuid, saved_registers, u32

EBX, ECX = 1, 2
# The x86-64-v3 level, as bits of a register in a CPUID leaf.
FEATURES = (
    (1, ECX, (0, 9, 12, 19, 20, 22, 23, 27, 28)),  # SSE3 to SSE4.2, FMA, MOVBE, POPCNT, OSXSAVE, AVX
    (7, EBX, (3, 5, 8)),  # BMI1, AVX2, BMI2
    (0x80000001, ECX, (5,)),  # LZCNT
)
VECTOR_REGISTERS = 0b110  # XMM and YMM


def runs_x86_64_v3() -> bool:
    if cpuid(0, 0) < 7:  # the highest leaf
        return False
    for leaf, register, bits in FEATURES:
        for index in bits:
            if not cpuid(cast(u32, leaf), register) >> index & 1:
                return False
    return saved_registers() & VECTOR_REGISTERS == VECTOR_REGISTERS
