/* ---- Saving a player ------------------------------------------------------------------------- */

#define CRI_SHIP_BYTES 40

/* The length of the saved form of a CR_PLAYER(count). */
#define CR_PLAYER_BYTES(count) (4 + CRI_SHIP_BYTES * ((count) > 0 ? (count) : 1))

/* Writes its state as Rust's `State::to_bytes` does: the same on every machine and release. */
#define cr_player_to_bytes(player, bytes) cri_save_stage(CRI_PARTS(player), bytes)

/* Loads what a player of the same size and stage saved, and gives 1. If none could have, it gives 0
 * and changes nothing. The player must have been started. */
#define cr_player_from_bytes(player, bytes) cri_load_stage(CRI_PARTS(player), bytes)

CRI_HOT uint32_t cri_halves(unsigned low, uint16_t high) { return low | (uint32_t)high << 16; }

/* Rust's `save/stage.rs` has the layout. */
CRI_SHARED void cri_save_ship(const cr_ship *ship, uint8_t *bytes) {
    const cri_course *course = &ship->as.flying.course;
    unsigned flags = ship->is_twin;
    uint16_t extra = ship->pose.heading;
    for (unsigned at = 0; at < CRI_SHIP_BYTES; at += 4) cri_write_word(bytes + at, 0);
    if (ship->doing == CRI_FREE) return;
    if (ship->doing == CRI_DIVING) {
        extra = 0;
        cr_dive_to_bytes(&ship->as.diving.dive, bytes + 8);
        cri_write_word(bytes + 32, (uint32_t)ship->as.diving.x);
        cri_write_word(bytes + 36, (uint32_t)ship->as.diving.y);
    } else if (ship->doing == CRI_DRIFTING) {
        cri_write_word(bytes + 8, (uint32_t)ship->as.drift.x);
        cri_write_word(bytes + 12, (uint32_t)ship->as.drift.y);
        cri_write_word(bytes + 16, (uint32_t)ship->pose.x);
        cri_write_word(bytes + 20, (uint32_t)ship->pose.y);
    } else {
        if (ship->doing != CRI_TAKING_UP) extra = course->before;
        flags |= course->flags;
        cri_write_word(bytes + 8, cri_halves(course->flight, course->turn));
        cri_write_word(bytes + 12, course->began);
        cri_write_word(bytes + 16, (uint32_t)course->x);
        cri_write_word(bytes + 20, (uint32_t)course->y);
    }
    cri_write_word(bytes, cri_halves(ship->doing | flags << 8, ship->rank));
    cri_write_word(bytes + 4, cri_halves(ship->flight, extra));
}

/* Gives 0 if the bytes are of no use. It ignores the bits that have no meaning. */
CRI_SHARED int cri_load_ship(cr_ship *ship, const cr_stage *stage, uint32_t now,
                             const uint8_t *bytes) {
    const uint32_t head = cri_read_word(bytes), second = cri_read_word(bytes + 4);
    const uint32_t third = cri_read_word(bytes + 8), fourth = cri_read_word(bytes + 12);
    const uint8_t doing = (uint8_t)head;
    cri_course course;
    cri_set_doing(ship, doing);
    if (doing == CRI_FREE) return 1;
    if (doing > CRI_DIVING || !cri_flight_of(stage, (uint16_t)second)) return 0;
    course.flags = head >> 8 & (CRI_TWIN | CRI_FLIPS_X | CRI_FLIPS_Y | CRI_TAKEN_UP);
    cri_name_ship(ship, stage, (uint16_t)second, (uint16_t)(head >> 16), course.flags);
    ship->pose.x = course.x = (int32_t)cri_read_word(bytes + 16);
    ship->pose.y = course.y = (int32_t)cri_read_word(bytes + 20);
    ship->pose.heading = (uint16_t)(second >> 16);
    if (doing == CRI_DRIFTING) {
        ship->as.drift.x = (int32_t)third;
        ship->as.drift.y = (int32_t)fourth;
        return 1;
    }
    if (doing == CRI_DIVING) {
        if (!cr_dive_from_bytes(&ship->as.diving.dive, bytes + 8)) return 0;
        ship->as.diving.step = cri_step_dive;
        ship->pose = ship->as.diving.dive.pose;
        ship->has_landed = (uint8_t)cr_dive_is_finished(&ship->as.diving.dive);
        ship->as.diving.x = (int32_t)cri_read_word(bytes + 32);
        ship->as.diving.y = (int32_t)cri_read_word(bytes + 36);
        return 1;
    }
    course.began = fourth;
    course.flight = (uint16_t)third;
    course.turn = (uint16_t)(third >> 16);
    course.before = doing == CRI_FLYING ? (uint16_t)(second >> 16) : (uint16_t)0;
    if (!cri_flight_of(stage, course.flight) || (doing == CRI_TAKING_UP && course.began != now))
        return 0;
    cri_set_course(ship, stage, &course, doing);
    return doing != CRI_FLYING || cri_board(ship, stage, now);
}

static inline void cri_save_stage(const cri_pool *pool, const cr_ship *ships, uint8_t *bytes) {
    cri_write_word(bytes, pool->now + 1);
    bytes += 4;
    for (unsigned left = pool->capacity; left != 0; left--, bytes += CRI_SHIP_BYTES)
        cri_save_ship(ships++, bytes);
}

static inline int cri_is_sound_ship(const cr_stage *stage, uint32_t now, const uint8_t *bytes) {
    cr_ship ship;
    uint8_t again[CRI_SHIP_BYTES];
    ship.is_twin = 0;
    ship.pose.heading = 0;
    if (!cri_load_ship(&ship, stage, now, bytes)) return 0;
    /* Any bit that has no meaning shows as a difference. */
    cri_save_ship(&ship, again);
    for (unsigned at = 0; at < CRI_SHIP_BYTES; at += 4) {
        if (cri_read_word(bytes + at) != cri_read_word(again + at)) return 0;
    }
    return 1;
}

static inline int cri_load_stage(cri_pool *pool, cr_ship *ships, const uint8_t *bytes) {
    const uint32_t next_frame = cri_read_word(bytes);
    const uint8_t *saved = bytes + 4;
    for (unsigned left = pool->capacity; left != 0; left--, saved += CRI_SHIP_BYTES) {
        if (!cri_is_sound_ship(pool->stage, next_frame - 1, saved)) return 0;
    }
    cri_start_stage(pool, ships, pool->capacity, pool->stage);
    pool->now = next_frame - 1;
    for (saved = bytes + 4; pool->used < pool->capacity; pool->used++, saved += CRI_SHIP_BYTES) {
        cri_load_ship(ships++, pool->stage, pool->now, saved);
    }
    while (cri_has_entrance(pool) && CRI_READ(pool->next->frame) < next_frame) pool->next++;
    return 1;
}
