/* ---- Aiming ---------------------------------------------------------------------------------- */

/* Entry i is 2^31 over the middle of the 16-bit numbers whose top byte is 128 + i. */
static const uint16_t cri_reciprocals[128] CRI_FLASH = {
    65280, 64776, 64280, 63791, 63310, 62836, 62368, 61908, 61455, 61008, 60567, 60133, 59705,
    59283, 58867, 58457, 58052, 57653, 57260, 56871, 56488, 56111, 55738, 55370, 55007, 54648,
    54295, 53946, 53601, 53261, 52924, 52593, 52265, 51941, 51622, 51306, 50994, 50686, 50382,
    50081, 49784, 49490, 49200, 48913, 48629, 48349, 48072, 47798, 47527, 47259, 46995, 46733,
    46474, 46218, 45964, 45714, 45466, 45221, 44979, 44739, 44501, 44267, 44034, 43804, 43577,
    43351, 43129, 42908, 42690, 42473, 42259, 42048, 41838, 41630, 41425, 41221, 41020, 40820,
    40622, 40427, 40233, 40041, 39850, 39662, 39475, 39290, 39107, 38926, 38746, 38568, 38391,
    38216, 38043, 37871, 37701, 37532, 37365, 37200, 37035, 36873, 36711, 36551, 36393, 36235,
    36080, 35925, 35772, 35620, 35469, 35320, 35172, 35025, 34879, 34735, 34592, 34450, 34309,
    34169, 34030, 33893, 33756, 33621, 33487, 33354, 33222, 33091, 32961, 32832,
};

/* Entry i is the angle whose tangent is i / 64, in quarters of a step. */
static const uint16_t cri_arctangents[66] CRI_FLASH = {
    0,     652,   1303,  1954,  2604,  3253,  3900,  4545,  5188,  5829,  6467,
    7101,  7733,  8361,  8985,  9605,  10221, 10832, 11439, 12040, 12637, 13228,
    13814, 14394, 14968, 15537, 16100, 16656, 17206, 17750, 18288, 18819, 19344,
    19862, 20374, 20879, 21378, 21870, 22355, 22834, 23306, 23771, 24230, 24682,
    25128, 25568, 26001, 26427, 26848, 27262, 27670, 28072, 28467, 28857, 29241,
    29619, 29991, 30357, 30718, 31073, 31423, 31767, 32106, 32439, 32768, 33091,
};

/* Entry i is the sine of i 256ths of a turn, in 1.15. */
static const uint16_t cri_sines[65] CRI_FLASH = {
    0,     804,   1608,  2411,  3212,  4011,  4808,  5602,  6393,  7180,  7962,  8740,  9512,
    10279, 11039, 11793, 12540, 13279, 14010, 14733, 15447, 16151, 16846, 17531, 18205, 18868,
    19520, 20160, 20788, 21403, 22006, 22595, 23170, 23732, 24279, 24812, 25330, 25833, 26320,
    26791, 27246, 27684, 28106, 28511, 28899, 29269, 29622, 29957, 30274, 30572, 30853, 31114,
    31357, 31581, 31786, 31972, 32138, 32286, 32413, 32522, 32610, 32679, 32729, 32758, 32768,
};

/* The angle whose tangent is `rise / run`, up to 45 degrees. A rough quotient picks an entry. The
 * remainder is exact, and is small enough to divide roughly too. */
static inline uint16_t cri_arctangent(uint32_t rise, uint32_t run) {
    uint16_t reciprocal, index, low, high;
    int32_t rest, between;
    if (run == 0) return 0;
    for (; run >> 24 == 0; run <<= 8) rise <<= 8;
    for (; run >> 31 == 0; run <<= 1) rise <<= 1;
    reciprocal = CRI_READ_SHORT(cri_reciprocals[run >> 24 & 0x7f]);
    /* Raised by a quarter of an entry, so that the diagonal always finds its own. */
    index = (uint16_t)(((cri_mul_unsigned((uint16_t)(rise >> 16), reciprocal) >> 23) + 1) >> 2);
    rest = (int32_t)(rise - cri_times_short(run >> 6, index));
    between = (int32_t)cri_mul_mixed((int16_t)(rest >> 12), reciprocal) >> 15;
    low = CRI_READ_SHORT(cri_arctangents[index]);
    high = CRI_READ_SHORT(cri_arctangents[index + 1]);
    return (uint16_t)((low + (cri_mul_signed((int16_t)(high - low), (int16_t)between) >> 14) + 2) >>
                      2);
}

/* The way from one point to another, which may be farther apart than an int32_t holds. */
typedef struct cri_gap {
    uint32_t x, y; /* With no signs. */
    uint16_t bearing;
} cri_gap;

CRI_SHARED cri_gap cri_gap_between(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y) {
    cri_gap gap;
    unsigned bearing;
    gap.x = cri_apart(from_x, to_x);
    gap.y = cri_apart(from_y, to_y);
    bearing = cri_arctangent(gap.x < gap.y ? gap.x : gap.y, gap.x < gap.y ? gap.y : gap.x);
    if (gap.x < gap.y) bearing = CRI_QUARTER_TURN - bearing;
    if (to_x < from_x) bearing = CRI_HALF_TURN - bearing;
    gap.bearing = (uint16_t)(to_y < from_y ? 0u - bearing : bearing);
    return gap;
}

/* The way that a vector points, within 0.011 degrees: Rust's `Angle::from_vector`. To aim at the
 * player, give it the player's position less the gun's. Zero points along +x. */
static inline uint16_t cr_aim(int32_t x, int32_t y) {
    const int is_too_long = x == CRI_MIN || y == CRI_MIN;
    return cri_gap_between(0, 0, is_too_long ? x / 2 : x, is_too_long ? y / 2 : y).bearing;
}

/* A cosine and a sine in 1.15, within 2^-13, without their signs. */
typedef struct cri_direction {
    uint16_t x, y;
} cri_direction;

/* It takes the nearest entry, and goes the rest of the way along the circle's tangent. */
CRI_SHARED cri_direction cri_direction_of(uint16_t angle) {
    enum { RADIANS_IN_STEP = 201 }; /* In 11.21. */
    const unsigned in_half = angle & (CRI_HALF_TURN - 1);
    const unsigned from_axis = in_half < CRI_QUARTER_TURN ? in_half : CRI_HALF_TURN - in_half;
    const unsigned index = (from_axis + 128) >> 8;
    const int16_t rest =
        (int16_t)cri_mul_signed(RADIANS_IN_STEP, (int16_t)(from_axis - (index << 8)));
    const uint16_t x = CRI_READ_SHORT(cri_sines[64 - index]), y = CRI_READ_SHORT(cri_sines[index]);
    cri_direction direction;
    direction.x = (uint16_t)(x - (uint16_t)((cri_high(cri_mul_mixed(rest, y)) + 16) >> 5));
    direction.y = (uint16_t)(y + (uint16_t)((cri_high(cri_mul_mixed(rest, x)) + 16) >> 5));
    return direction;
}

CRI_HOT int cri_points_left(uint16_t angle) {
    return (uint16_t)(angle + CRI_QUARTER_TURN) >= CRI_HALF_TURN;
}
CRI_HOT int cri_points_up(uint16_t angle) { return angle >= CRI_HALF_TURN; }
