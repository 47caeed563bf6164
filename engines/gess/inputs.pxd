from plyworks.engines.core.bits cimport U64Ptr, i32
from plyworks.engines.gess.types cimport BoardPtr

cdef i32 set_inputs(BoardPtr board, U64Ptr inputs) noexcept nogil
