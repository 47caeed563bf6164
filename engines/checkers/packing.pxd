from plyworks.engines.core.bits cimport U8Ptr, i32

cdef i32 result_at(U8Ptr chunk, i32 place) noexcept nogil
