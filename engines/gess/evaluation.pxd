from plyworks.engines.core.bits cimport IntPtr, i32
from plyworks.engines.core.types cimport Score
from plyworks.engines.gess.types cimport BoardPtr

cdef i32 measure(BoardPtr board, i32 turn, IntPtr terms) noexcept nogil
cdef Score score(BoardPtr board, i32 turn, IntPtr weights) noexcept nogil
