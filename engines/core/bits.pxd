# Integer types, and the only C in the project: compiler intrinsics.
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef int8_t i8
ctypedef int16_t i16
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef float f32
ctypedef i8* I8Ptr
ctypedef i16* I16Ptr
ctypedef i32* IntPtr
ctypedef u8* U8Ptr
ctypedef u16* U16Ptr
ctypedef u32* U32Ptr
ctypedef u64* U64Ptr
ctypedef f32* F32Ptr
ctypedef void* VoidPtr

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int ply_lsb(unsigned __int64 x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static __inline int ply_msb(unsigned __int64 x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #ifdef __AVX2__
    #define ply_popcount(x) ((int)__popcnt64(x))
    #else
    static __inline int ply_popcount(unsigned __int64 x) {
        x -= x >> 1 & 0x5555555555555555;
        x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
        return (int)(((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
    }
    #endif
    #ifdef _M_X64
    #define ply_prefetch(p) _mm_prefetch((const char *)(p), _MM_HINT_T0)
    #else
    #define ply_prefetch(p) __prefetch(p)
    #endif
    #else
    #define ply_lsb(x) __builtin_ctzll(x)
    #define ply_msb(x) (63 ^ __builtin_clzll(x))
    #define ply_popcount(x) __builtin_popcountll(x)
    #define ply_prefetch(p) __builtin_prefetch(p)
    #endif

    #if defined(_MSC_VER) && defined(_M_X64)
    static __inline unsigned ply_cpuid(unsigned leaf, int i) { int r[4]; __cpuidex(r, leaf, 0); return r[i]; }
    #define ply_xgetbv() ((unsigned)_xgetbv(0))
    #elif defined(__x86_64__)
    static inline unsigned ply_cpuid(unsigned leaf, int i) {
        unsigned r[4];
        __asm__("cpuid" : "=a"(r[0]), "=b"(r[1]), "=c"(r[2]), "=d"(r[3]) : "a"(leaf), "c"(0));
        return r[i];
    }
    static inline unsigned ply_xgetbv(void) {
        unsigned low;
        __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
        return low;
    }
    #else
    #define ply_cpuid(leaf, i) ((void)(leaf), (void)(i), 0)
    #define ply_xgetbv() 0
    #endif
    """
    i32 lsb "ply_lsb"(u64 bits) noexcept nogil
    i32 msb "ply_msb"(u64 bits) noexcept nogil
    i32 popcount "ply_popcount"(u64 bits) noexcept nogil
    void prefetch "ply_prefetch"(const void* address) noexcept nogil
    u32 cpuid "ply_cpuid"(u32 leaf, i32 register) noexcept nogil  # 0 on other architectures
    u32 saved_registers "ply_xgetbv"() noexcept nogil  # those that the system saves; needs OSXSAVE


cdef inline u64 bit(i32 index) noexcept nogil:
    return (<u64>1) << index


# SplitMix64's output function: mix(n) gives hash keys, and mix of a counter gives random numbers.
cdef inline u64 mix(u64 value) noexcept nogil:
    value = (value + 1) * 0x9E3779B97F4A7C15ULL
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline i32 clamp(i32 value, i32 low, i32 high) noexcept nogil:
    return low if value < low else high if value > high else value


# abs() needs the GIL when its argument has one of these types.
cdef inline i32 magnitude(i32 value) noexcept nogil:
    return -value if value < 0 else value
