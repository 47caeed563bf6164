from cython cimport final
from plyworks.engines.core.bits cimport U8Ptr, i32
from plyworks.engines.core.game cimport Game


@final
cdef class Chomp(Game):
    cdef readonly bytes first_shape
    cdef i32 first_turn
    cdef i32 rows
    cdef U8Ptr lengths

    cdef void rehash(self) noexcept nogil
