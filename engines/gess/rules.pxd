from plyworks.engines.core.bits cimport U64Ptr, i32, u64
from plyworks.engines.core.game cimport Game
from plyworks.engines.core.types cimport Move, MovePtr
from plyworks.engines.gess.types cimport BoardPtr


cdef class GessRules(Game):
    cdef readonly str rule
    cdef object setup
    cdef U64Ptr area
    cdef U64Ptr past
    cdef BoardPtr boards
    cdef BoardPtr board
    cdef Move staged
    cdef u64 staged_key

    cdef bint undecided(self) noexcept nogil
    cdef void refresh(self) noexcept nogil
    cdef i32 find_wins(self, i32 side, MovePtr out, i32 room) noexcept nogil
    cdef BoardPtr advance(self) noexcept nogil
    cdef Move reached(self, i32 target, i32 direction) noexcept nogil
    cdef i32 judge(self, i32 height) noexcept nogil
