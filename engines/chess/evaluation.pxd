from plyworks.engines.chess.types cimport PositionPtr
from plyworks.engines.core.types cimport Score

cdef Score pesto_score(PositionPtr p) noexcept nogil
cdef bint is_dead(PositionPtr p) noexcept nogil
cdef Score lone_king_score(PositionPtr p) noexcept nogil
