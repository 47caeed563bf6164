from plyworks.engines.chess.rules cimport ChessRules


cdef class Chess(ChessRules):
    pass
