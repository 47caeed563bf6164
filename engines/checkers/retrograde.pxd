cimport cython

from plyworks.engines.checkers.tables cimport EndgameTables
from plyworks.engines.checkers.types cimport BoardPtr, Cursor
from plyworks.engines.core.bits cimport U8Ptr, i32, u64
from plyworks.engines.core.memory cimport Memory
from plyworks.engines.core.types cimport Move


@cython.final
cdef class Part(Memory):
    cdef bytearray table
    cdef EndgameTables tables
    cdef bint is_dtz
    cdef readonly bint lacks_table
    cdef U8Ptr entries
    cdef U8Ptr unsettled
    cdef u64 first
    cdef u64 size
    cdef i32 longest
    cdef Cursor cursor

    cdef void learn(self, u64 index, i32 entry) noexcept nogil
    cdef i32 look_up(self, BoardPtr board, Move move, Part twin) noexcept nogil
    cdef void seed(self, u64 index, Part twin) noexcept nogil
    cdef void step_back(self, BoardPtr played, i32 entry) noexcept nogil
    cdef void spread(self, i32 entry, Part twin) noexcept nogil
    cdef void finish(self) noexcept nogil
