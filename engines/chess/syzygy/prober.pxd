cimport cython

from plyworks.engines.chess.syzygy.types cimport SlotPtr
from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport i32, u64
from plyworks.engines.core.memory cimport Memory


@cython.final
cdef class Prober(Memory):
    cdef readonly u64 hits
    cdef object tablebase
    cdef i32 max_pieces
    cdef SlotPtr slots
    cdef dict files

    cdef i32 probe_wdl(self, PositionPtr p) noexcept nogil
    cdef i32 probe_dtz(self, PositionPtr p) noexcept nogil
    cdef i32 search_captures(self, PositionPtr p, i32 alpha, i32 beta) noexcept nogil
    cdef i32 distance(self, PositionPtr p, i32 wdl, bint may_search) noexcept nogil
    cdef i32 zeroing_is_best(self, PositionPtr p, i32 wdl) noexcept nogil
    cdef i32 search_distance(self, PositionPtr p, i32 wdl) noexcept nogil
    cdef i32 look_up(self, PositionPtr p, bint is_dtz, i32 wdl) noexcept nogil
    cdef i32 drop(self, i32 number) noexcept nogil
    cdef void fill_slot(self, i32 number, PositionPtr p) noexcept
