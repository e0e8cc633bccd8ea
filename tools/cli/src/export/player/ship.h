/* ---- A stage's ships ------------------------------------------------------------------------- */

/* What a slot's ship is doing, by these numbers in its saved bytes too. */
enum { CRI_FREE, CRI_WAITING, CRI_FLYING, CRI_TAKING_UP, CRI_DRIFTING, CRI_DIVING };

typedef struct cri_flying {
    cri_terms terms;
    uint32_t into, speed;
    const uint32_t *eased;         /* The next frame's. */
    unsigned fraction, fine_speed; /* At the top of a word, so that a sum carries out of it. */
    /* Each is -1 where a mirror negates, or 0. The terms allow for `~n` being `-n - 1`. */
    int flip_x, flip_y, flip_heading;
    uint32_t fold_x, fold_y, fold_heading; /* What to add to a piece's terms. */
    const cri_span *span;
    const cri_span *last; /* The flight's, kept at hand. */
    const cri_flight *flight;
    cri_course course;
    uint16_t frames_left; /* Of its span, if it is not folded. */
} cri_flying;

/* A ship as it is on its player's frame. The fields down to `rank` are public, to read. */
typedef struct cr_ship {
    uint16_t marker_count; /* How many it reached on this frame: see cr_ship_marker. */
    uint8_t appeared;      /* This is its first frame. */
    uint8_t finished;      /* Its flight ended on this frame. Unless it extends, it is gone next. */
    uint8_t is_alive;
    uint8_t is_twin;
    uint8_t is_diving;
    uint8_t has_landed; /* Its dive is on the target, where it stays. */
    cr_pose pose;
    uint16_t number; /* Its index in the player's `ships`. A later ship may have it again. */
    uint16_t flight; /* The one that launched it, such as LEVEL_FLIGHT_SWOOP. */
    uint16_t rank;   /* Its place in its wave, from 0. A twin has its original's. */

    /* Whether it flies with its course folded into its terms, which is the quick way. */
    uint8_t is_folded;
    uint8_t doing;
    unsigned glides; /* For this many more frames, a step only glides along its span. */
    union {
        cri_flying flying;
        struct {
            int32_t x, y;
        } drift;
        struct {
            cr_dive dive;
            /* A pointer, so that a game with no dive has none of its code. */
            void (*step)(struct cr_ship *ship);
            int32_t x, y;
        } diving;
    } as;
    /* Its markers: `earlier_count` from a lap or a flight that has just ended, and then the rest.
     */
    const cr_stored_marker *earlier, *markers;
    const cr_stored_property *properties;
    uint16_t earlier_count;
} cr_ship;

/* One of the markers that it reached on this frame, in order. `index` is under `marker_count`. */
CRI_SHARED cr_marker cr_ship_marker(const cr_ship *ship, unsigned index) {
    if (index < ship->earlier_count) return CR_READ(ship->earlier[index]);
    return CR_READ(ship->markers[index - ship->earlier_count]);
}

/* The properties of the path that launched it. */
static inline const cr_stored_property *cr_ship_properties(const cr_ship *ship) {
    return ship->properties;
}

/* Gives it something to do that is not a flight's span. */
CRI_HOT void cri_set_doing(cr_ship *ship, uint8_t doing) {
    ship->doing = doing;
    ship->glides = ship->is_folded = 0;
    ship->is_alive = doing >= CRI_FLYING;
    ship->is_diving = doing == CRI_DIVING;
    ship->has_landed = 0;
}

/* Takes it out of play, and frees its number. */
static inline void cr_ship_remove(cr_ship *ship) { cri_set_doing(ship, CRI_FREE); }

static inline void cri_step_dive(cr_ship *ship) {
    ship->pose = cr_dive_step(&ship->as.diving.dive, ship->as.diving.x, ship->as.diving.y);
    ship->has_landed = (uint8_t)cr_dive_is_finished(&ship->as.diving.dive);
}

/* Makes a living ship leave what it is doing for a dive at a point, and gives 1; or else 0. Once it
 * has landed it stays on the target, as in a formation. */
static inline int cr_ship_dive(cr_ship *ship, int32_t x, int32_t y, int32_t speed,
                               int32_t turn_radius) {
    if (!ship->is_alive) return 0;
    cri_set_doing(ship, CRI_DIVING);
    ship->as.diving.step = cri_step_dive;
    ship->as.diving.dive = cr_dive_new(ship->pose, speed, turn_radius);
    ship->as.diving.x = x;
    ship->as.diving.y = y;
    return 1;
}

/* Moves a diving ship's target and gives 1, or gives 0 if it is not diving. */
static inline int cr_ship_steer(cr_ship *ship, int32_t x, int32_t y) {
    if (!ship->is_diving) return 0;
    ship->as.diving.x = x;
    ship->as.diving.y = y;
    return 1;
}
