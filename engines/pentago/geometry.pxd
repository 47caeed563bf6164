from plyworks.engines.pentago.types cimport GeometryPtr

cdef GeometryPtr geometry() noexcept nogil
