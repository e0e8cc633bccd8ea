/* ---- A follower's state ---------------------------------------------------------------------- */

/* What a follower does at either end of its track. */
typedef enum cr_mode {
    CR_ONCE,      /* It stops there, finished. */
    CR_LOOP,      /* It goes on from the other end. On an open track that is a jump. */
    CR_PING_PONG, /* It turns round, and its heading with it. */
    CR_EXTEND,    /* It is finished, but carries straight on, as an enemy leaves the screen. */
    CR_REPEAT     /* It rides the shape again from where it ended, as a bullet weaves. */
} cr_mode;

/* A follower's flags, which have these values in its saved bytes too. */
enum { CRI_FINISHED = 1, CRI_RETURNING = 2 };

/* Moves along a track at a speed. Copy it freely, and give it any track at any call.
 *
 * It carries a copy of the piece that it is on, so most steps read nothing from ROM. */
typedef struct cr_follower {
    cri_terms terms;        /* On `track`, these give its pose at `into`. */
    uint32_t into;          /* Its distance is `start + into`. */
    int32_t velocity;       /* The speed, negated while it is returning. */
    uint32_t span;          /* The piece's length; or 0 if its next step must go by every rule. */
    const cr_track *track;  /* The last that it was given, or null. */
    const cri_piece *piece; /* The one that it is on there. */
    uint32_t start;
    int32_t delay; /* How much movement is still to be spent waiting. */
    int16_t laps;  /* Shapes completed in CR_REPEAT. */
    uint8_t mode, flags;
} cr_follower;

/* What happened in one step. `pose`, `finished` and `leftover` are public. */
typedef struct cr_move {
    cr_pose pose;
    int32_t leftover;  /* On the step that finishes, how much of it was beyond the end; else 0. */
    uint16_t finished; /* As cr_is_finished. */
    /* Not bytes, since GCC for Linux would copy two at once from an odd address, and stop a 68000.
     */
    uint16_t mode, is_backward, is_inside_piece, was_finished;
    int32_t from, to;
    uint32_t ends_passed;
} cr_move;

/* How far it is from the track's start. */
CRI_HOT int32_t cr_distance(const cr_follower *follower) {
    return (int32_t)(follower->start + follower->into);
}

/* Whether it has reached the end that it moves toward, in CR_ONCE or CR_EXTEND. */
CRI_HOT int cr_is_finished(const cr_follower *follower) { return follower->flags & CRI_FINISHED; }

/* Whether it faces the track's start: on the way back in CR_PING_PONG, or after cr_turn_round. */
CRI_HOT int cr_is_returning(const cr_follower *follower) {
    return (follower->flags & CRI_RETURNING) != 0;
}

/* Whether some of its delay is left. */
CRI_HOT int cr_is_waiting(const cr_follower *follower) { return follower->delay > 0; }

/* A speed as a velocity, or a velocity as a speed. CRI_MIN has no negation, so it is left out. */
static inline int32_t cri_oriented(const cr_follower *follower, int32_t rate) {
    if (rate == CRI_MIN) rate = -CRI_MAX;
    return cr_is_returning(follower) ? -rate : rate;
}

/* Its speed. Turning round does not change it. */
static inline int32_t cr_speed(const cr_follower *follower) {
    return cri_oriented(follower, follower->velocity);
}

/* Changes the speed from the next step on. */
static inline void cr_set_speed(cr_follower *follower, int32_t speed) {
    follower->velocity = cri_oriented(follower, speed);
}

/* Makes it wait where it is until it would have moved by `distance`. Delays of 0, 16, 32 and so on
 * send a wave off 16 pixels apart, whatever its speed. */
static inline void cr_set_delay(cr_follower *follower, int32_t distance) {
    follower->delay = distance < 0 ? 0 : distance;
    follower->span = 0;
}

static inline void cri_set_finished(cr_follower *follower, int is_finished) {
    follower->flags = (uint8_t)((follower->flags & CRI_RETURNING) | is_finished);
}

/* Turns it round on the spot, to face and go the other way. It is then not finished. */
static inline void cr_turn_round(cr_follower *follower) {
    follower->velocity = -follower->velocity;
    follower->flags ^= CRI_RETURNING;
    cri_set_finished(follower, 0);
    follower->span = 0;
    follower->track = 0;
}

/* Sets terms that give one pose at any distance. */
static inline void cri_hold(cri_terms *terms, int32_t x, int32_t y, uint16_t heading) {
    terms->x = (uint32_t)x;
    terms->y = (uint32_t)y;
    terms->heading = (uint32_t)heading << 16;
    terms->scale = 0;
    terms->linear = terms->bend_x = terms->bend_y = terms->turn = 0;
}

static inline void cri_restart(cr_follower *follower, int32_t speed, uint8_t mode) {
    cri_hold(&follower->terms, 0, 0, 0);
    follower->into = follower->start = follower->span = 0;
    follower->track = 0;
    follower->piece = 0;
    follower->delay = follower->laps = 0;
    follower->mode = mode;
    follower->flags = 0;
    cr_set_speed(follower, speed);
}

/* A follower at the start, with a speed in pixels a step. A negative one backs up. */
static inline cr_follower cr_follower_new(int32_t speed, cr_mode mode) {
    cr_follower follower;
    cri_restart(&follower, speed, (uint8_t)mode);
    return follower;
}
