from plyworks.engines.chess.rules cimport ChessRules
from plyworks.engines.chess.syzygy.prober cimport Prober


cdef class Chess(ChessRules):
    cdef Prober prober
    cdef dict bounds
