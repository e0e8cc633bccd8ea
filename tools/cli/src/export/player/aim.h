/* ---- Aiming ---------------------------------------------------------------------------------- */

/* A vector as a length and a direction. */
typedef struct cri_polar {
    uint32_t length;
    int32_t x, y; /* A unit vector, in 1.15. */
} cri_polar;

/* Entry i is 2 / sqrt(16 + i) in 0.16, lowered a little so that interpolation errs both ways. */
static const uint16_t cri_inverse_roots[114] CRI_FLASH = {
    32760, 31783, 30888, 30065, 29304, 28598, 27941, 27327, 26752, 26212, 25703, 25223, 24768,
    24338, 23929, 23540, 23169, 22815, 22477, 22154, 21844, 21547, 21262, 20987, 20723, 20469,
    20224, 19988, 19759, 19538, 19325, 19118, 18918, 18724, 18536, 18353, 18176, 18004, 17836,
    17673, 17515, 17361, 17210, 17064, 16921, 16782, 16646, 16513, 16384, 16257, 16134, 16013,
    15895, 15779, 15666, 15555, 15447, 15341, 15237, 15135, 15035, 14937, 14841, 14747, 14654,
    14563, 14474, 14387, 14301, 14217, 14134, 14052, 13972, 13893, 13816, 13740, 13665, 13591,
    13519, 13448, 13377, 13308, 13240, 13173, 13107, 13042, 12978, 12915, 12853, 12791, 12731,
    12671, 12612, 12554, 12497, 12441, 12385, 12330, 12276, 12222, 12170, 12118, 12066, 12015,
    11965, 11916, 11867, 11818, 11771, 11723, 11677, 11631, 11585, 11540,
};

/* Entry i is the angle whose sine is i / 64, in quarters of a step. */
static const uint16_t cri_arcsines[47] CRI_FLASH = {
    0,     652,   1304,  1956,  2609,  3263,  3917,  4572,  5229,  5887,  6546,  7207,
    7869,  8534,  9201,  9870,  10542, 11217, 11895, 12576, 13260, 13948, 14640, 15337,
    16038, 16743, 17454, 18170, 18892, 19620, 20355, 21096, 21845, 22602, 23367, 24141,
    24925, 25718, 26523, 27339, 28168, 29009, 29866, 30738, 31627, 32534, 33461,
};

/* Reads a table between an entry and the next, by a fraction in 0.14. */
CRI_SHARED int32_t cri_interpolate(const uint16_t *entry, uint16_t fraction) {
    const uint16_t low = CRI_READ_SHORT(entry[0]), high = CRI_READ_SHORT(entry[1]);
    return low + (cri_mul_signed((int16_t)(high - low), (int16_t)fraction) >> 14);
}

/* One part of a rough unit vector that is too long by `excess`, in 8.24. */
static inline int32_t cri_unit_part(uint16_t rough, int32_t excess, int32_t sign) {
    const int32_t size = rough - ((cri_multiply(rough, excess) + 0x800000) >> 24);
    return sign < 0 ? -size : size;
}

/* A table gives a rough direction, and the length is the vector's projection on that. A step of
 * Newton's method corrects both. Zero points along +x. */
CRI_SHARED cri_polar cri_polar_of(int32_t signed_x, int32_t signed_y) {
    uint32_t x = cri_size(signed_x), y = cri_size(signed_y), square, half;
    uint16_t short_x, short_y, inverse, rough_x, rough_y;
    unsigned shift;
    int32_t excess;
    cri_polar polar = {0, 0x8000, 0};
    if ((x | y) == 0) return polar;
    shift = cri_headroom(x | y);
    x = x << shift >> 2;
    y = y << shift >> 2;
    short_x = (uint16_t)(x >> 15);
    short_y = (uint16_t)(y >> 15);
    square = cri_mul_unsigned(short_x, short_x) + cri_mul_unsigned(short_y, short_y);
    inverse = (uint16_t)cri_interpolate(cri_inverse_roots + (square >> 24) - 16,
                                        (uint16_t)(square >> 10 & 0x3fff));
    rough_x = (uint16_t)(cri_mul_unsigned(short_x, inverse) >> 14);
    rough_y = (uint16_t)(cri_mul_unsigned(short_y, inverse) >> 14);
    square = cri_mul_unsigned(rough_x, rough_x) + cri_mul_unsigned(rough_y, rough_y);
    excess = (int32_t)(square - 0x40000000) >> 7;
    half = cri_times_fraction(x, rough_x) + cri_times_fraction(y, rough_y) + 1;
    half -= (uint32_t)(cri_multiply((int32_t)(half >> 14), excess) >> 10);
    polar.length = shift < 4 ? half << (3 - shift) : ((half >> (shift - 4)) + 1) >> 1;
    polar.x = cri_unit_part(rough_x, excess, signed_x);
    polar.y = cri_unit_part(rough_y, excess, signed_y);
    return polar;
}

CRI_SHARED uint16_t cri_heading_of(const cri_polar *polar) {
    const uint16_t x = (uint16_t)cri_size(polar->x), y = (uint16_t)cri_size(polar->y);
    const uint16_t sine = x < y ? x : y;
    const int32_t quarters = cri_interpolate(cri_arcsines + (sine >> 9), (sine << 5) & 0x3fff);
    unsigned heading = x == y ? CRI_QUARTER_TURN / 2 : (unsigned)(quarters + 2) >> 2;
    if (x < y) heading = CRI_QUARTER_TURN - heading;
    if (polar->x < 0) heading = CRI_HALF_TURN - heading;
    return (uint16_t)(polar->y < 0 ? 0u - heading : heading);
}

/* The way that a vector points, within 0.011 degrees: Rust's `Angle::from_vector`. To aim at the
 * player, give it the player's position less the gun's. Zero points along +x. */
static inline uint16_t cr_aim(int32_t x, int32_t y) {
    const int is_too_long = x == CRI_MIN || y == CRI_MIN;
    const cri_polar polar = cri_polar_of(is_too_long ? x / 2 : x, is_too_long ? y / 2 : y);
    return cri_heading_of(&polar);
}
