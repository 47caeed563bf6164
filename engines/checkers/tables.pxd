from plyworks.engines.checkers.types cimport BoardPtr
from plyworks.engines.core.bits cimport U64Ptr, i32
from plyworks.engines.core.memory cimport Memory


cdef bint zeroes_at_once(BoardPtr board, i32 plies) noexcept nogil


cdef class EndgameTables(Memory):
    cdef readonly i32 most_pieces
    cdef readonly dict slices
    cdef readonly dict dtz
    cdef U64Ptr addresses
    cdef U64Ptr dtz_addresses
    cdef U64Ptr rank_addresses

    cdef i32 probe(self, BoardPtr board) noexcept nogil
    cdef i32 probe_dtz(self, BoardPtr board, i32 plies) noexcept nogil
    cdef i32 stored_dtz(self, BoardPtr board) noexcept nogil
    cdef i32 longest_defence(self, BoardPtr board) noexcept nogil
