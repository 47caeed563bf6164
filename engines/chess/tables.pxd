from plyworks.engines.chess.types cimport Lookups

cdef Lookups tables
