cimport cython

from plyworks.engines.chess.syzygy.types cimport SubtablePtr, TablePtr
from plyworks.engines.core.bits cimport U8Ptr, i32, u64
from plyworks.engines.core.memory cimport Memory


@cython.final
cdef class TableFile(Memory):
    cdef TablePtr table
    cdef object mapping
    cdef U8Ptr start
    cdef u64 size
    cdef u64 offset
    cdef bint is_dtz

    cdef U8Ptr take(self, u64 count)
    cdef void align(self, u64 multiple)
    cdef SubtablePtr subtable(self, i32 number, i32 sides) noexcept
    cdef void read_coding(self, SubtablePtr table)
    cdef void read_maps(self, SubtablePtr table)
