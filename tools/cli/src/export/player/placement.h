/* ---- Mirror and offset ----------------------------------------------------------------------- */

/* Where a track is put, as with Rust's `Placed`. Distances along the track stay the same. */
typedef struct cr_placement {
    long long x, y; /* Added after any flip. Twice an axis may not fit 32 bits. */
    uint8_t flips_x, flips_y;
} cr_placement;

/* A placement that changes nothing. Each call below changes what the calls before it gave. */
static inline cr_placement cr_placement_new(void) {
    cr_placement placement;
    placement.x = placement.y = 0;
    placement.flips_x = placement.flips_y = 0;
    return placement;
}

/* A sum of offsets, held far beyond any coordinate so that it never overflows. */
static inline long long cri_shifted(long long offset, long long by) {
    const long long limit = 1LL << 40, sum = offset + by;
    return sum < -limit ? -limit : sum > limit ? limit : sum;
}

/* Moves it by a vector. */
static inline void cr_offset(cr_placement *placement, int32_t x, int32_t y) {
    placement->x = cri_shifted(placement->x, x);
    placement->y = cri_shifted(placement->y, y);
}

/* Swaps left and right about the upright line at `x`. */
static inline void cr_mirror_x(cr_placement *placement, int32_t x) {
    placement->x = cri_shifted(-cri_shifted(placement->x, -(long long)x), x);
    placement->flips_x = !placement->flips_x;
}

/* Swaps up and down about the level line at `y`. */
static inline void cr_mirror_y(cr_placement *placement, int32_t y) {
    placement->y = cri_shifted(-cri_shifted(placement->y, -(long long)y), y);
    placement->flips_y = !placement->flips_y;
}

/* A pose from cr_pose_at, mirrored and moved. It saturates. */
static inline cr_pose cr_place(const cr_placement *placement, cr_pose pose) {
    pose.x = cri_saturate(placement->flips_x ? placement->x - pose.x : placement->x + pose.x);
    pose.y = cri_saturate(placement->flips_y ? placement->y - pose.y : placement->y + pose.y);
    if (placement->flips_x) pose.heading = (uint16_t)(CRI_HALF_TURN - pose.heading);
    if (placement->flips_y) pose.heading = (uint16_t)(0u - pose.heading);
    return pose;
}
