/* The 32-bit arithmetic that GCC calls for on a 68000. Debian's libgcc needs a 68020.
 * Only the cycle counts link this: the replay shows that curveride.h needs none of it. */
#include <stdint.h>

static inline uint32_t multiply(uint16_t a, uint16_t b) {
    uint32_t product;
    __asm__("mulu.w %2,%0" : "=d"(product) : "0"(a), "d"(b) : "cc");
    return product;
}

/* The remainder above the quotient, which must fit 16 bits. */
static inline uint32_t divide(uint32_t a, uint16_t b) {
    __asm__("divu.w %1,%0" : "+d"(a) : "d"(b) : "cc");
    return a;
}

uint32_t __mulsi3(uint32_t a, uint32_t b) {
    uint32_t cross = multiply((uint16_t)(a >> 16), (uint16_t)b);
    cross += multiply((uint16_t)a, (uint16_t)(b >> 16));
    return (cross << 16) + multiply((uint16_t)a, (uint16_t)b);
}

uint32_t __udivsi3(uint32_t a, uint32_t b) {
    if (b >> 16 == 0) {
        uint32_t high = divide(a >> 16, (uint16_t)b);
        return high << 16 | (uint16_t)divide((high & 0xffff0000) | (uint16_t)a, (uint16_t)b);
    }
    /* Divides the leading bits. That quotient is right, or one too large. */
    uint32_t leading_a = a, leading_b = b;
    while (leading_b >> 16 != 0) leading_a >>= 1, leading_b >>= 1;
    uint32_t quotient = (uint16_t)divide(leading_a, (uint16_t)leading_b);
    if (quotient == 0) return 0;
    return a - __mulsi3(quotient - 1, b) >= b ? quotient : quotient - 1;
}
