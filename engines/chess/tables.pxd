from plyworks.engines.chess.types cimport Tables

cdef Tables tables
