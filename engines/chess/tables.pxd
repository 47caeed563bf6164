from engines.chess.types cimport Tables

cdef Tables tables
