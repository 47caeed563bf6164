"""Raw memory for compiled code."""

import mmap
from contextlib import suppress

from cython import NULL, address, cast, cclass, cfunc, declare
from cython.cimports.cpython.buffer import Py_buffer, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyworks.engines.core.bits import U64Ptr, VoidPtr, u64

from plyworks import engines

# AddressSanitizer sees an overrun only of a block that comes from malloc, with no padding after it.
ALIGNMENT = declare(u64, 16 if engines.BUILD == "sanitize" else 64)
MAPPED_FROM = declare(u64, 1 << 26 if engines.BUILD == "sanitize" else 1 << 20)


def map_pages(size: u64) -> mmap.mmap:
    try:
        return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError(f"cannot allocate {size >> 20} MB") from None


def check_room(megabytes: u64) -> None:
    """Raises MemoryError if the system would refuse this much."""
    map_pages(megabytes << 20).close()


@cclass
class Memory:
    """Owns blocks of memory, and frees them when it is collected."""

    def __cinit__(self) -> None:
        self.blocks: U64Ptr = NULL  # each block starts with the address of the one before
        self.mappings: list[mmap.mmap] = []

    def __dealloc__(self) -> None:
        while self.blocks:
            block: U64Ptr = self.blocks
            self.blocks = cast(U64Ptr, block[0])
            free(block)

    @cfunc
    def reserve(self, size: u64) -> VoidPtr:
        """Zeroed bytes on a cache-line boundary. Pages of a large block cost nothing until they are used."""
        if size >= MAPPED_FROM:
            return self.reserve_pages(size)
        block: U64Ptr = cast(U64Ptr, calloc(size + ALIGNMENT, 1))
        if not block:
            raise MemoryError
        block[0] = cast(u64, self.blocks)
        self.blocks = block
        return cast(VoidPtr, (cast(u64, block) + ALIGNMENT) // ALIGNMENT * ALIGNMENT)

    @cfunc
    def reserve_pages(self, size: u64) -> VoidPtr:
        """Straight from the system: malloc would keep a freed block, and zero all of it when it is reused."""
        self.mappings.append(map_pages(size))
        view = declare(Py_buffer)
        PyObject_GetBuffer(self.mappings[len(self.mappings) - 1], address(view), 0)
        start: VoidPtr = view.buf
        PyBuffer_Release(address(view))
        return start

    def prefer_huge_pages(self) -> None:
        """For large blocks that are read all over. Only Linux takes the advice, and it may decline."""
        for mapping in self.mappings if hasattr(mmap, "MADV_HUGEPAGE") else ():
            with suppress(OSError):
                mapping.madvise(mmap.MADV_HUGEPAGE)
