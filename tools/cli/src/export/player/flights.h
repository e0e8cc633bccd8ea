/* ---- A stage's data -------------------------------------------------------------------------- */

/* The export has played each flight's timeline, so legs, waits, easings and ping-pongs are all just
 * spans here. A span is some frames on one piece, or one frame that has markers. */
typedef struct cri_span {
    /* Null for one pose off the track, whose x, y and heading are `into`, `speed` and `turn`.
     */
    const cri_piece *piece;
    const uint32_t
        *eased;           /* The distance into the piece on each frame; or null, if it is steady. */
    uint32_t into, speed; /* A frame before the first, and what each frame adds. */
    uint16_t fraction, fine_speed; /* 16 more bits of those two. */
    uint16_t frames;
    uint16_t turn; /* Half a turn on a ping-pong's way back. */
    uint16_t first_marker, marker_count;
} cri_span;

/* Flags of a flight's twin and of a ship, which have these values in its saved bytes too. */
enum { CRI_TWIN = 1, CRI_FLIPS_X = 2, CRI_FLIPS_Y = 4, CRI_TAKEN_UP = 8 };

typedef struct cri_flight {
    /* Frame 0 and a trip's very end are each a span alone. A ping-pong has no end: after `last` it
     * goes on from `again`, which is otherwise null. */
    const cri_span *first, *last, *again;
    const cr_stored_marker *markers;
    const cr_stored_property *properties;
    uint32_t lap_frames;
    uint32_t end;              /* The frame on which its last lap ends, or 0 if none does. */
    uint32_t start_x, start_y; /* On its track. */
    uint32_t shift_x, shift_y; /* From there to the next lap's or flight's start. */
    uint32_t safe;             /* From an anchor within this of 0, it stays in range. */
    uint32_t exit_speed;       /* In CR_EXTEND. */
    uint32_t to_mirror_x, to_mirror_y; /* From its start. */
    uint32_t spacing;
    uint16_t ships;
    uint16_t twin;    /* The twin's flags, or 0 if there is none. */
    uint16_t heading; /* On frame 0. */
    uint16_t then;    /* One more than the next flight's index, or 0. */
    uint16_t extends;
} cri_flight;

/* One ship of a wave, with its twin. */
typedef struct cri_entrance {
    uint32_t frame;
    uint16_t flight, rank;
} cri_entrance;

/* A level's flights and waves, from `curveride export --stage`. Pass its address. */
typedef struct cr_stage {
    const cri_flight *flights;
    const cri_entrance *entrances, *entrances_end; /* In the order of launching. */
    uint32_t fingerprint;
    uint16_t flight_count;
} cr_stage;

/* Rust's `Stage::fingerprint`. Peers compare it to be sure that they play the same stage. */
static inline uint32_t cr_stage_fingerprint(const cr_stage *stage) {
    return CRI_READ(stage->fingerprint);
}

/* The flight with an index, or null. */
CRI_SHARED const cri_flight *cri_flight_of(const cr_stage *stage, unsigned index) {
    if (index >= CRI_READ_SHORT(stage->flight_count)) return 0;
    return CRI_READ_POINTER(cri_flight, stage->flights) + (uint16_t)index;
}

/* A player, but for its ships. */
typedef struct cri_pool {
    const cr_stage *stage;
    const cri_entrance *next; /* The first that is still to come. */
    uint32_t now;            /* The frame that it shows; before the first step, the one before 0. */
    unsigned used, capacity; /* The slots from `used` on are free. */
} cri_pool;
