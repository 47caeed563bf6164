cdef class Clock:
    cdef readonly bint stopped
    cdef readonly bint pondering
    cdef readonly bint is_game_clock
    cdef readonly double soft
    cdef readonly double hard
    cdef double started
    cdef double charged_from

    cdef bint past(self, double seconds) noexcept nogil
    cdef bint expired(self) noexcept nogil
