from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.bits cimport i32
from plyworks.engines.core.game cimport Game


cdef class ChessRules(Game):
    cdef PositionPtr p
    cdef readonly object start

    cdef void step(self, i32 plies) noexcept nogil
