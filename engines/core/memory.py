"""Raw memory for compiled code."""

from cython import NULL, cast, cclass, cfunc
from cython.cimports.engines.core.bits import U64Ptr, VoidPtr, u64
from cython.cimports.libc.stdlib import calloc, free


@cclass
class Memory:
    """Owns blocks of memory, and frees them when it is collected."""

    def __cinit__(self) -> None:
        self.blocks: U64Ptr = NULL  # each block starts with the address of the one before

    def __dealloc__(self) -> None:
        while self.blocks:
            block: U64Ptr = self.blocks
            self.blocks = cast(U64Ptr, block[0])
            free(block)

    @cfunc
    def reserve(self, size: u64) -> VoidPtr:
        """Zeroed bytes on a cache-line boundary. Pages of a large block cost nothing until they are used."""
        block: U64Ptr = cast(U64Ptr, calloc(size + 64, 1))
        if not block:
            raise MemoryError(f"cannot allocate {size >> 20} MB")
        block[0] = cast(u64, self.blocks)
        self.blocks = block
        return cast(VoidPtr, (cast(u64, block) + 64) // 64 * 64)
