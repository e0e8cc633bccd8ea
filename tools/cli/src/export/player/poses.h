/* ---- Poses and headings ---------------------------------------------------------------------- */

#define CRI_QUARTER_TURN 0x4000u
#define CRI_HALF_TURN 0x8000u

/* Where a sprite is and which way it faces. All fields are public. */
typedef struct cr_pose {
    int32_t x, y;
    uint16_t heading; /* In 65,536ths of a turn from +x toward +y: clockwise, with y down. */
} cr_pose;

/* The nearest whole pixel. Halves go up. */
CRI_HOT int32_t cr_pixel(int32_t coordinate) { return ((coordinate >> 15) + 1) >> 1; }

/* The nearest of `count` evenly spread directions, of which number 0 is +x: a sprite's picture. */
CRI_HOT uint16_t cr_sector(uint16_t heading, uint16_t count) {
    uint16_t nearest = (uint16_t)((cri_mul_unsigned(heading, count) + 0x8000u) >> 16);
    return nearest == count ? (uint16_t)0 : nearest;
}

/* One step of Horner's rule for an alternating series in x squared. */
static inline uint32_t cri_series_step(uint32_t sum, uint32_t x, uint32_t term) {
    return term - cri_times_fraction(cri_times_fraction(sum, x), x);
}

/* The sine in 2.30, by the Taylor series of sin(x pi / 2). */
CRI_SHARED uint32_t cri_sine(uint16_t angle) {
    const uint32_t one = 0x40000000;
    uint32_t in_half = angle & (CRI_HALF_TURN - 1);
    uint32_t x = (in_half < CRI_QUARTER_TURN ? in_half : CRI_HALF_TURN - in_half) << 2;
    uint32_t sum = cri_series_step(61, x, 3864);
    sum = cri_series_step(sum, x, 172272);
    sum = cri_series_step(sum, x, 5026995);
    sum = cri_series_step(sum, x, 85569306);
    sum = cri_series_step(sum, x, 693598668);
    sum = cri_times_fraction(cri_series_step(sum, x, 1686629713), x);
    if (sum > one) sum = one;
    return angle < CRI_HALF_TURN ? sum : 0 - sum;
}

/* The sine of a heading in 16.16, within 1/65,536: the y of Rust's `Angle::to_vector`. */
static inline int32_t cr_sine(uint16_t heading) {
    return (((int32_t)cri_sine(heading) >> 13) + 1) >> 1;
}

static inline int32_t cr_cosine(uint16_t heading) {
    return cr_sine((uint16_t)(heading + CRI_QUARTER_TURN));
}

/* `start + distance * sin(angle)`, saturating. */
CRI_SHARED int32_t cri_add_sine(int32_t start, int32_t distance, uint16_t angle) {
    const uint32_t sine = cri_sine(angle);
    /* The ratio's low half is signed, so the high one takes a carry. */
    const uint32_t ratio = sine + ((sine & 0x8000u) << 1);
    if (distance == CRI_MIN) distance = -CRI_MAX;
    return cri_saturating_add(start, (int32_t)cri_times_ratio((uint32_t)distance, ratio));
}

/* A pose moved straight along its heading, as from a ship's centre to its gun. It saturates. */
static inline cr_pose cr_ahead(cr_pose pose, int32_t distance) {
    pose.x = cri_add_sine(pose.x, distance, (uint16_t)(pose.heading + CRI_QUARTER_TURN));
    pose.y = cri_add_sine(pose.y, distance, pose.heading);
    return pose;
}
