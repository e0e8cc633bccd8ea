/* ---- Numbers --------------------------------------------------------------------------------- */

#define CRI_MAX ((int32_t)0x7fffffff)
#define CRI_MIN (-CRI_MAX - 1)
/* 32,767: the longest track, and the farthest that one reaches. */
#define CRI_LIMIT 0x7fff0000

/* A constant in 16.16, rounded as Rust's `I16F16::from_num` rounds: to nearest, ties to even.
 * It saturates. The compiler works it out, so give it no variable. */
#define CR_FIXED(constant) CRI_SATURATE_AND_ROUND(65536.0 * (constant))
#define CRI_SATURATE_AND_ROUND(v)                                                                  \
    ((v) >= 2147483647.0 ? CRI_MAX : (v) <= -2147483648.0 ? CRI_MIN : CRI_ROUND(v, (int32_t)(v)))
#define CRI_ROUND(v, whole) ((whole) + CRI_CARRY((v) - (double)(whole), (whole) % 2 != 0))
/* What rounding adds to a number that was cut toward zero, leaving `rest`: -1, 0 or 1. */
#define CRI_CARRY(rest, is_odd)                                                                    \
    (is_odd ? ((rest) >= 0.5) - ((rest) <= -0.5) : ((rest) > 0.5) - ((rest) < -0.5))

/* The nearest 16.16 to a ratio of whole constants, with `below` positive. An AVR's `double` has
 * only 24 bits, so there CR_RATIO(3001, 10) is exact where CR_FIXED(300.1) is not. */
#define CR_RATIO(above, below)                                                                     \
    ((int32_t)((131072LL * (above) + ((above) < 0 ? -1LL : 1LL) * (below)) / (2LL * (below))))

CRI_HOT int16_t cri_high(uint32_t pair) { return (int16_t)((int32_t)pair >> 16); }
CRI_HOT int16_t cri_low(uint32_t pair) { return (int16_t)pair; }

CRI_HOT uint32_t cri_apart(int32_t a, int32_t b) {
    return a < b ? (uint32_t)b - (uint32_t)a : (uint32_t)a - (uint32_t)b;
}

/* `value * count`, wrapping. On a 68000, `*` would need the compiler's library. */
static inline uint32_t cri_times_short(uint32_t value, uint16_t count) {
#if CRI_HAS_LONG_MULTIPLY
    return value * count;
#else
    return (cri_mul_unsigned((uint16_t)(value >> 16), count) << 16) +
           cri_mul_unsigned((uint16_t)value, count);
#endif
}

static inline int32_t cri_clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline int32_t cri_saturate(long long value) {
    return (int32_t)value == value ? (int32_t)value : value < 0 ? CRI_MIN : CRI_MAX;
}

static inline int32_t cri_saturating_add(int32_t a, int32_t b) {
    if (b < 0) return a < CRI_MIN - b ? CRI_MIN : a + b;
    return a > CRI_MAX - b ? CRI_MAX : a + b;
}

/* `start + step * count`, saturating. It works in halves, so that nothing overflows. */
CRI_SHARED int32_t cri_add_repeatedly(int32_t start, int32_t step, int16_t count) {
    int32_t low = (int32_t)(cri_mul_mixed(count, (uint16_t)step) + (uint16_t)start);
    int32_t high = cri_mul_signed(cri_high((uint32_t)step), count) + (start >> 16) + (low >> 16);
    if ((int16_t)high != high) return high < 0 ? CRI_MIN : CRI_MAX;
    return (int32_t)((uint32_t)high << 16 | (uint16_t)low);
}

/* Long division, in a time that grows with the quotient's bits. Leaves the remainder in `*rest`.
 * Dividing by 0 gives 0. */
static inline uint32_t cri_divide(uint32_t *rest, uint32_t divisor) {
    uint32_t multiple = divisor, quotient = 0;
    if (divisor == 0) return 0;
    while (multiple <= *rest >> 1) multiple <<= 1;
    for (; multiple >= divisor; multiple >>= 1) {
        quotient <<= 1;
        if (*rest >= multiple) {
            *rest -= multiple;
            quotient |= 1;
        }
    }
    return quotient;
}

/* `value` times a 2.30 ratio that is stored as two signed halves. */
CRI_BULKY uint32_t cri_times_ratio(uint32_t value, uint32_t ratio) {
    uint32_t coarse = (uint32_t)cri_mul_signed(cri_high(value), cri_high(ratio));
    uint32_t fine = cri_mul_mixed(cri_high(ratio), (uint16_t)value) +
                    (uint32_t)cri_mul_signed(cri_high(value), cri_low(ratio));
    return (coarse << 2) + (uint32_t)((int32_t)(fine + 0x2000u) >> 14);
}

/* `value * fraction / 65,536`, rounded down, for a `fraction` of 0 to 65,536. */
CRI_SHARED uint32_t cri_times_fraction(uint32_t value, uint32_t fraction) {
    if (fraction >> 16 != 0) return value;
    return cri_mul_mixed(cri_high(value), (uint16_t)fraction) +
           (cri_mul_unsigned((uint16_t)value, (uint16_t)fraction) >> 16);
}
