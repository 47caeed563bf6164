from plyworks.engines.checkers.dtz cimport DtzTables
from plyworks.engines.checkers.types cimport BoardPtr
from plyworks.engines.core.bits cimport U64Ptr, i32
from plyworks.engines.core.memory cimport Memory


cdef class EndgameTables(Memory):
    cdef readonly i32 most_pieces
    cdef readonly dict slices
    cdef readonly DtzTables dtz
    cdef U64Ptr addresses

    cdef i32 probe(self, BoardPtr board) noexcept nogil
