/* ---- Tracks ---------------------------------------------------------------------------------- */

/* A baked path in ROM. It is opaque: pass its address. Any number of sprites can share one. */
typedef struct cr_track cr_track;

/* A stretch of a track, in the Rust crate's eight words. It ends where the next one starts. */
typedef struct cri_piece {
    uint32_t start; /* Its distance along the track. */
    uint32_t tag;   /* From the lowest bit: the scale in 5 bits, then the last waypoint in 16. */
    uint32_t x, y;  /* Its first point. */
    /* A curve: `linear`, `bend_x` and `bend_y` of cri_terms; then, from the lowest bit, the first
     * heading in 12 bits and its terms in u and u^2 in 10 each.
     * A line: its direction's x and y; its length; its heading. */
    uint32_t words[4];
} cri_piece;

#define CRI_SCALE_MASK 0x1fu
#define CRI_WAYPOINT_SHIFT 5

/* A track's last piece is a line of no length, which holds its end. `ending` is the last waypoint's
 * number above the last heading. */
/* clang-format off */
#define CRI_END(length, x, y, ending) \
    {length, (ending) / 0x10000UL << CRI_WAYPOINT_SHIFT, x, y, {0, 0, 0, (ending) % 0x10000UL}}
/* clang-format on */

/* The only member of a cr_track. */
typedef struct cri_track {
    const cri_piece *first, *last;
    uint32_t fingerprint;
} cri_track;

/* A piece, ready to evaluate. A curve is a cubic in u, which runs from 0 to under 1. Each pair of
 * terms is two signed halves of a word, named here high half first. */
typedef struct cri_terms {
    unsigned scale;          /* The distance into it times 2^scale is u in 2.30. 0 for a line. */
    uint32_t x, y, heading;  /* Its first pose, with the heading in the high half. */
    uint32_t linear;         /* The terms in u for x and y, in 2.14. */
    uint32_t bend_x, bend_y; /* Each axis's terms in u^3 and u^2; or a line's direction. */
    uint32_t turn;           /* The heading's terms in u^2 and u. */
} cri_terms;

CRI_HOT const cri_track *cri_contents(const cr_track *track) {
    return (const cri_track *)CRI_ALIGNED(track);
}

CRI_HOT const cri_piece *cri_first(const cr_track *track) {
    return CRI_READ_POINTER(cri_piece, cri_contents(track)->first);
}

CRI_HOT const cri_piece *cri_last(const cr_track *track) {
    return CRI_READ_POINTER(cri_piece, cri_contents(track)->last);
}

CRI_HOT int32_t cri_start(const cri_piece *piece) { return (int32_t)CRI_READ(piece->start); }

static inline uint16_t cri_waypoint_of(const cri_piece *piece) {
    return (uint16_t)(CRI_READ(piece->tag) >> CRI_WAYPOINT_SHIFT);
}

CRI_BULKY void cri_unpack(cri_terms *terms, const cri_piece *piece) {
    uint32_t heading = CRI_READ(piece->words[3]);
    terms->scale = (unsigned)(CRI_READ(piece->tag) & CRI_SCALE_MASK);
    terms->x = CRI_READ(piece->x);
    terms->y = CRI_READ(piece->y);
    if (terms->scale == 0) {
        terms->heading = heading << 16;
        terms->linear = terms->turn = 0;
        terms->bend_x = CRI_READ(piece->words[0]);
        terms->bend_y = CRI_READ(piece->words[1]);
    } else {
        /* Each of the three fields goes to the top of a half, where its unit is the heading's. */
        terms->heading = heading << 20;
        terms->turn = heading >> 22 << 22 | (uint32_t)(uint16_t)(heading >> 12 << 6);
        terms->linear = CRI_READ(piece->words[0]);
        terms->bend_x = CRI_READ(piece->words[1]);
        terms->bend_y = CRI_READ(piece->words[2]);
    }
}

/* `(value >> 14) * u_squared`. The first factor has 18 bits, but on most pieces it fits 16. */
CRI_HOT uint32_t cri_times_u_squared(uint32_t value, uint16_t u_squared) {
#if CRI_HAS_LONG_MULTIPLY
    return (uint32_t)((int32_t)value >> 14) * u_squared;
#else
    int16_t high = cri_high(value), low = cri_high(value << 2);
    if (CRI_USUALLY(high >= -0x2000 && high < 0x2000)) {
        return (uint32_t)cri_mul_signed(low, (int16_t)u_squared);
    }
    return (cri_mul_unsigned((uint16_t)(high >> 14), u_squared) << 16) +
           cri_mul_unsigned((uint16_t)low, u_squared);
#endif
}

/* One axis's `linear * u + square * u^2 + cube * u^3` in 2.30, with u in 0.16 and u^2 in 0.14. */
CRI_HOT int32_t cri_cubic(int16_t linear, uint32_t bend, uint16_t u, uint16_t u_squared) {
    uint32_t square_and_cube = cri_mul_mixed(cri_high(bend), u) + (bend << 16);
    return (int32_t)(cri_times_u_squared(square_and_cube, u_squared) + cri_mul_mixed(linear, u));
}

/* The pose at a distance into a piece. */
CRI_BULKY cr_pose cri_evaluate(const cri_terms *terms, uint32_t into) {
    const unsigned scale = terms->scale;
    uint32_t dx, dy, turned = 0;
    cr_pose pose;
    if (CRI_USUALLY(scale != 0)) {
        uint16_t u = (uint16_t)(into << scale << 2 >> 16);
        uint16_t u_squared = (uint16_t)((uint16_t)(cri_mul_unsigned(u, u) >> 16) >> 2);
        dx = (uint32_t)(cri_cubic(cri_high(terms->linear), terms->bend_x, u, u_squared) >> scale);
        dy = (uint32_t)(cri_cubic(cri_low(terms->linear), terms->bend_y, u, u_squared) >> scale);
        turned = cri_mul_mixed(cri_low(terms->turn), u) +
                 ((uint32_t)cri_mul_signed(cri_high(terms->turn), (int16_t)u_squared) << 2);
    } else {
        dx = cri_times_ratio(into, terms->bend_x);
        dy = cri_times_ratio(into, terms->bend_y);
    }
    pose.x = (int32_t)(terms->x + dx);
    pose.y = (int32_t)(terms->y + dy);
    pose.heading = (uint16_t)((terms->heading + turned) >> 16);
    return pose;
}

CRI_SHARED cr_pose cri_pose_on(const cri_piece *piece, int32_t distance) {
    cri_terms terms;
    cri_unpack(&terms, piece);
    return cri_evaluate(&terms, (uint32_t)(distance - cri_start(piece)));
}

/* The piece that covers a distance: the first or the last, for one beyond the ends. */
CRI_SHARED const cri_piece *cri_find(const cr_track *track, int32_t distance) {
    const cri_piece *low = cri_first(track), *high = cri_last(track);
    while (low < high) {
        const cri_piece *middle = high - ((high - low) >> 1);
        if (cri_start(middle) <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* The distance from start to end. */
static inline int32_t cr_length(const cr_track *track) { return cri_start(cri_last(track)); }

static inline int cri_is_closed(const cr_track *track) {
    const cri_piece *first = cri_first(track), *last = cri_last(track);
    return CRI_READ(first->x) == CRI_READ(last->x) && CRI_READ(first->y) == CRI_READ(last->y);
}

/* The pose at a distance. Beyond the ends, it goes round a closed track and is held to an open one.
 * On a corner it faces the outgoing way. */
static inline cr_pose cr_pose_at(const cr_track *track, int32_t distance) {
    const int32_t length = cr_length(track);
    int32_t on = cri_clamp(distance, 0, length);
    if (on != distance && length != 0 && cri_is_closed(track)) {
        uint32_t rest = cri_apart(distance, 0);
        cri_divide(&rest, (uint32_t)length);
        on = distance < 0 && rest != 0 ? length - (int32_t)rest : (int32_t)rest;
    }
    return cri_pose_on(cri_find(track, on), on);
}

/* How many waypoints it has: the start, and the end of each segment. */
static inline uint32_t cr_waypoint_count(const cr_track *track) {
    return (uint32_t)cri_waypoint_of(cri_last(track)) + 1;
}

/* The distance of a waypoint from the start; the length, for one that the track does not have. */
CRI_SHARED int32_t cr_waypoint(const cr_track *track, uint32_t number) {
    const cri_piece *low = cri_first(track), *high = cri_last(track);
    while (low < high) {
        const cri_piece *middle = low + ((high - low) >> 1);
        if (cri_waypoint_of(middle) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return cri_start(low);
}

/* Rust's `Route::fingerprint`. Peers compare it to be sure that they ride the same track. */
static inline uint32_t cr_fingerprint(const cr_track *track) {
    return CRI_READ(cri_contents(track)->fingerprint);
}
