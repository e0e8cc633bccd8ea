/* ---- Ground ---------------------------------------------------------------------------------- */

/* The height over a chasm and beyond the ground's ends. It is below everything, so a body that
 * lands when `y >= height` just falls on. */
#define CR_NO_GROUND CRI_MAX

/* A stretch of ground under 256 pixels wide, or a chasm, as a parabola. It ends where the next one
 * starts. At t pixels into it, its height is `y + (slope + bend * t) * t`. */
typedef struct cri_parabola {
    uint32_t x; /* From the ground's left end. */
    uint32_t y;
    uint32_t slope; /* In 20.12. */
    uint32_t bend;  /* In 14.18. */
} cri_parabola;

/* A column is 16 pixels wide. */
#define CRI_COLUMN_SHIFT 20

/* The height at each x of a level's ground. Pass its address. */
typedef struct cr_ground {
    uint32_t left, last;     /* Its first x, and its last from there. */
    const uint16_t *columns; /* The index of the parabola at each one's left edge. */
    const cri_parabola *parabolas;
} cr_ground;

/* The parabola at `x`, or null beyond the ends. Sets `*into` to how far into it that is, in 8.8. */
CRI_HOT const cri_parabola *cri_parabola_at(const cr_ground *ground, int32_t x, uint16_t *into) {
    const uint32_t across = (uint32_t)x - CRI_READ(ground->left);
    const cri_parabola *parabola;
    if (!CRI_USUALLY(across <= CRI_READ(ground->last))) return 0;
    parabola =
        CRI_READ_POINTER(cri_parabola, ground->parabolas) +
        CRI_READ_SHORT(CRI_READ_POINTER(uint16_t, ground->columns)[across >> CRI_COLUMN_SHIFT]);
    while (across >= CRI_READ(parabola[1].x)) parabola++;
    *into = (uint16_t)((across - CRI_READ(parabola->x)) >> 8);
    return parabola;
}

/* The ground's y at `x`, or CR_NO_GROUND. It is within 1/8 pixel of Rust's `Ground::height` on
 * slopes up to 60 degrees. */
CRI_HOT int32_t cr_ground_height(const cr_ground *ground, int32_t x) {
    uint16_t into;
    const cri_parabola *parabola = cri_parabola_at(ground, x, &into);
    uint32_t mean_slope;
    if (!parabola) return CR_NO_GROUND;
    mean_slope = CRI_READ(parabola->slope) +
                 (uint32_t)((int32_t)cri_times_short(CRI_READ(parabola->bend), into) >> 14);
    return (int32_t)(CRI_READ(parabola->y) +
                     (uint32_t)((int32_t)cri_times_short(mean_slope, into) >> 4));
}

/* How far the ground goes down for each pixel to the right, in 16.16; 0 where there is none. A
 * sprite that stands there has the heading `cr_aim(CR_FIXED(1), slope)`. */
static inline int32_t cr_ground_slope(const cr_ground *ground, int32_t x) {
    uint16_t into;
    const cri_parabola *parabola = cri_parabola_at(ground, x, &into);
    if (!parabola) return 0;
    return (int32_t)(CRI_READ(parabola->slope) << 4) +
           ((int32_t)cri_times_short(CRI_READ(parabola->bend), into) >> 9);
}
