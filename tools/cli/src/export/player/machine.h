/* ---- The machine ----------------------------------------------------------------------------- */

#ifdef SGDK_GCC
#include <types.h> /* SGDK defines int32_t and the rest as macros, which break <stdint.h>. */
#else
#include <stdint.h>
#endif

/* CRI_HOT code is inlined, so that a step runs as ARM code in IWRAM if its caller does. */
#ifdef __GNUC__
#define CRI_HOT static inline __attribute__((always_inline))
#define CRI_USUALLY(condition) __builtin_expect(condition, 1)
/* GCC would read what an opaque pointer points at a byte at a time. */
#define CRI_ALIGNED(pointer) __builtin_assume_aligned(pointer, __alignof__(void *))
/* Keeps GCC from carrying a new piece's terms in registers, which costs every ARM step 3 cycles. */
#define CRI_READ_AFRESH() __asm__("" ::: "memory")
#else
#define CRI_HOT static inline
#define CRI_USUALLY(condition) (condition)
#define CRI_ALIGNED(pointer) (const void *)(pointer)
#define CRI_READ_AFRESH() (void)0
#endif

/* CRI_SHARED code is not, so that the callers stay small. Unless it is optimising, GCC drops an
 * unused function only if that is `inline`. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define CRI_SHARED static __attribute__((noinline, unused))
#else
#define CRI_SHARED static inline
#endif

/* CRI_BULKY code is inlined, except on an AVR, where calling it saves 2 KB of flash. */
#ifdef __AVR__
#define CRI_BULKY CRI_SHARED
#else
#define CRI_BULKY CRI_HOT
#endif

/* Multiplies of 16 bits by 16. Products are unsigned where sums of them may wrap. Left to
 * itself, GCC calls a 32-bit routine for these on the 68000 and the AVR, at twice the cost. */
#if defined(__m68k__) && defined(__GNUC__) && !defined(__mcoldfire__)
#define CRI_HAS_LONG_MULTIPLY 0

CRI_HOT uint32_t cri_mul_unsigned(uint16_t a, uint16_t b) {
    uint32_t product;
    __asm__("mulu.w %2,%0" : "=d"(product) : "0"(a), "d"(b) : "cc");
    return product;
}

CRI_HOT int32_t cri_mul_signed(int16_t a, int16_t b) {
    int32_t product;
    __asm__("muls.w %2,%0" : "=d"(product) : "0"(a), "d"(b) : "cc");
    return product;
}

/* Read as unsigned, a negative `a` is 65,536 too large, so `b` comes off the high half. */
CRI_HOT uint32_t cri_mul_mixed(int16_t a, uint16_t b) {
    uint32_t product;
    __asm__("mulu.w %2,%0\n\ttst.w %1\n\tjpl 1f\n\tswap %0\n\tsub.w %2,%0\n\tswap %0\n1:"
            : "=&d"(product)
            : "d"(a), "d"(b), "0"(a)
            : "cc");
    return product;
}
#else
#ifdef __AVR__
#define CRI_HAS_LONG_MULTIPLY 0
/* Hides from GCC that the operands were cut from longer numbers. */
#define CRI_KEEP_SHORT(a, b) __asm__("" : "+r"(a), "+r"(b))
#else
#define CRI_HAS_LONG_MULTIPLY 1
#define CRI_KEEP_SHORT(a, b) (void)0
#endif

CRI_HOT uint32_t cri_mul_unsigned(uint16_t a, uint16_t b) {
    CRI_KEEP_SHORT(a, b);
    return (uint32_t)a * b;
}

CRI_HOT int32_t cri_mul_signed(int16_t a, int16_t b) {
    CRI_KEEP_SHORT(a, b);
    return (int32_t)a * b;
}

CRI_HOT uint32_t cri_mul_mixed(int16_t a, uint16_t b) {
    CRI_KEEP_SHORT(a, b);
    return (uint32_t)((int32_t)a * b);
}
#endif

/* C leaves these two to the compiler: a right shift keeps the sign, and a cast to signed wraps. */
typedef char cri_needs_twos_complement[(-2 >> 1) == -1 && (int16_t)0xffffu == -1 ? 1 : -1];
