from engines.chess.position cimport Tables

cdef Tables tables
