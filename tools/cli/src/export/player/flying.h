/* ---- Flying a ship --------------------------------------------------------------------------- */

/* Moves on by a frame of its span, and gives the distance into the piece. */
CRI_HOT uint32_t cri_advance(cri_flying *flying) {
    if (!CRI_USUALLY(!flying->eased)) return CRI_READ(*flying->eased++);
    flying->fraction += flying->fine_speed;
    return flying->into += flying->speed + (flying->fraction < flying->fine_speed);
}

/* The low 16 bits of a number, at the top of an `unsigned`. */
CRI_HOT unsigned cri_at_top(uint32_t bits) { return (unsigned)bits << (8 * sizeof(unsigned) - 16); }

/* Sets the pose of a ship that has its course folded into its terms. */
CRI_HOT void cri_glide_to(cr_ship *ship, uint32_t into) {
    const cri_flying *flying = &ship->as.flying;
    const cr_pose pose = cri_evaluate(&flying->terms, into);
    ship->pose.x = pose.x ^ flying->flip_x;
    ship->pose.y = pose.y ^ flying->flip_y;
    ship->pose.heading = (uint16_t)(pose.heading ^ (unsigned)flying->flip_heading);
}

/* The same for one that is turned, or far out. It is removed if it leaves the range. */
CRI_SHARED void cri_place_at(cr_ship *ship, uint32_t into) {
    const cri_flying *flying = &ship->as.flying;
    const cri_course *course = &flying->course;
    const cr_pose pose = cri_evaluate(&flying->terms, into);
    const int32_t x = cri_saturating_subtract(pose.x, (int32_t)CRI_READ(flying->flight->start_x));
    const int32_t y = cri_saturating_subtract(pose.y, (int32_t)CRI_READ(flying->flight->start_y));
    ship->pose.x = course->x;
    ship->pose.y = course->y;
    ship->pose.heading =
        (uint16_t)(cri_mirrored_heading(course->flags, pose.heading) + course->turn);
    if (!cri_move_along(course, &ship->pose, x, y)) cr_ship_remove(ship);
}

/* Works out how to fold its course into each piece. Gives 0 if that would not give the true poses.
 */
static inline int cri_fold(cri_flying *flying) {
    const cri_course *course = &flying->course;
    const cri_flight *flight = flying->flight;
    const uint32_t safe = CRI_READ(flight->safe);
    const int flip_x = -((course->flags & CRI_FLIPS_X) != 0),
              flip_y = -((course->flags & CRI_FLIPS_Y) != 0);
    flying->fold_x = flying->fold_y = flying->fold_heading = 0;
    if (course->turn != 0 || cri_apart(course->x, 0) > safe || cri_apart(course->y, 0) > safe)
        return 0;
    flying->flip_x = flip_x;
    flying->flip_y = flip_y;
    flying->flip_heading = flip_x ^ flip_y;
    flying->fold_x = (uint32_t)(course->x ^ flip_x) - CRI_READ(flight->start_x);
    flying->fold_y = (uint32_t)(course->y ^ flip_y) - CRI_READ(flight->start_y);
    flying->fold_heading = ((uint32_t)flip_x << 31) + ((uint32_t)(flip_x ^ flip_y) << 16);
    return 1;
}

/* Takes up a span, so that cri_advance then gives its first frame. */
CRI_BULKY void cri_take_span(cr_ship *ship, const cri_span *span) {
    cri_flying *flying = &ship->as.flying;
    const cri_piece *piece = CRI_READ_POINTER(cri_piece, span->piece);
    flying->span = span;
    ship->glides = CRI_READ_SHORT(span->frames) - 1u;
    flying->eased = CRI_READ_POINTER(uint32_t, span->eased);
    flying->into = CRI_READ(span->into);
    flying->speed = CRI_READ(span->speed);
    flying->fraction = cri_at_top(CRI_READ_SHORT(span->fraction));
    flying->fine_speed = cri_at_top(CRI_READ_SHORT(span->fine_speed));
    if (CRI_USUALLY(piece != 0)) {
        cri_unpack(&flying->terms, piece);
    } else {
        cri_hold(&flying->terms, (int32_t)flying->into, (int32_t)flying->speed, 0);
    }
    flying->terms.x += flying->fold_x;
    flying->terms.y += flying->fold_y;
    flying->terms.heading += flying->fold_heading + ((uint32_t)CRI_READ_SHORT(span->turn) << 16);
}

/* Shows a span by every rule, `skipped` frames after its first. */
CRI_SHARED void cri_show(cr_ship *ship, const cri_span *span, uint16_t skipped) {
    cri_flying *flying = &ship->as.flying;
    flying->last = CRI_READ_POINTER(cri_span, flying->flight->last);
    ship->is_folded = (uint8_t)cri_fold(flying);
    cri_take_span(ship, span);
    ship->glides -= skipped;
    if (flying->eased) {
        flying->eased += skipped;
    } else if (skipped != 0) {
        const uint32_t fraction = CRI_READ_SHORT(span->fraction) +
                                  cri_mul_unsigned(CRI_READ_SHORT(span->fine_speed), skipped);
        flying->into += cri_times_short(flying->speed, skipped) + (fraction >> 16);
        flying->fraction = cri_at_top(fraction);
    }
    if (ship->is_folded) {
        cri_glide_to(ship, cri_advance(flying));
    } else {
        flying->frames_left = (uint16_t)ship->glides;
        ship->glides = 0;
        cri_place_at(ship, cri_advance(flying));
    }
}

/* Sets `*markers` to those that a flight tells on a span, and gives how many. With `from_start` it
 * has all before them too. */
static inline uint16_t cri_markers_on(const cri_flight *flight, const cri_span *span,
                                      int from_start, const cr_stored_marker **markers) {
    const uint16_t first = CRI_READ_SHORT(span->first_marker);
    const uint16_t count =
        (uint16_t)(CRI_READ_SHORT(span->marker_count) + (from_start ? first : 0));
    if (count == 0) return 0;
    *markers = CRI_READ_POINTER(cr_stored_marker, flight->markers) + (from_start ? 0 : first);
    return count;
}

/* Tells what happens on a span's first frame, which is `now`. */
CRI_SHARED void cri_tell(cr_ship *ship, const cr_stage *stage, const cri_span *span, uint32_t now) {
    const cri_course *course = &ship->as.flying.course;
    const cri_flight *flight = ship->as.flying.flight, *ended = 0;
    const uint32_t frame = now - course->began;
    /* A ship that took the flight up has not told frame 0's markers yet. */
    const int from_start = (course->flags & CRI_TAKEN_UP) && frame == (course->before == 0);
    if (span == CRI_READ_POINTER(cri_span, flight->first)) {
        ended = frame != 0 ? flight : cri_flight_of(stage, course->before - 1u);
    }
    ship->earlier_count = 0;
    if (ended) {
        const cri_span *last = CRI_READ_POINTER(cri_span, ended->last);
        ship->earlier_count = cri_markers_on(ended, last, from_start, &ship->earlier);
    }
    ship->marker_count =
        (uint16_t)(ship->earlier_count +
                   cri_markers_on(flight, span, from_start && !ended, &ship->markers));
    ship->appeared = frame == 0 && !ended;
    ship->finished = frame != 0 && frame == CRI_READ(flight->end);
}

/* Shows the frame `now` of its course, however far in. Gives 0 if the flight has no such frame. */
CRI_SHARED int cri_board(cr_ship *ship, const cr_stage *stage, uint32_t now) {
    const cri_flight *flight = ship->as.flying.flight;
    const cri_span *span = CRI_READ_POINTER(cri_span, flight->first);
    const cri_span *again = CRI_READ_POINTER(cri_span, flight->again);
    const uint32_t end = CRI_READ(flight->end);
    uint32_t frame = now - ship->as.flying.course.began;
    if (end != 0 && frame >= end) {
        if (frame != end || CRI_READ_SHORT(flight->then) != 0) return 0;
        span = CRI_READ_POINTER(cri_span, flight->last);
        frame = 0;
    }
    for (; frame != 0; frame -= CRI_READ_SHORT(span->frames), span++) {
        if (span == again || !again) cri_divide(&frame, CRI_READ(flight->lap_frames));
        if (frame < CRI_READ_SHORT(span->frames)) break;
    }
    cri_set_doing(ship, CRI_FLYING);
    if (frame == 0) cri_tell(ship, stage, span, now);
    cri_show(ship, span, (uint16_t)frame);
    return 1;
}

/* Moves a ship that has finished in CR_EXTEND. */
static inline void cri_drift(cr_ship *ship) {
    if (!cri_add_in_range(&ship->pose.x, ship->as.drift.x) ||
        !cri_add_in_range(&ship->pose.y, ship->as.drift.y)) {
        cr_ship_remove(ship);
    }
}

/* Goes on after a flight's last frame: straight on, or out of play. */
static inline void cri_leave_flight(cr_ship *ship) {
    const cri_flight *flight = ship->as.flying.flight;
    cr_pose step = ship->pose;
    if (!CRI_READ_SHORT(flight->extends)) {
        cr_ship_remove(ship);
        return;
    }
    step.x = step.y = 0;
    step = cr_ahead(step, (int32_t)CRI_READ(flight->exit_speed));
    cri_set_doing(ship, CRI_DRIFTING);
    ship->as.drift.x = step.x;
    ship->as.drift.y = step.y;
    cri_drift(ship);
}

/* At a trip's very end, moves the course on to its next lap or flight. Gives the span to show, or
 * null if the ship has left the range. */
static inline const cri_span *cri_end_trip(cri_flying *flying, const cr_stage *stage,
                                           uint32_t now) {
    const cri_flight *flight = flying->flight;
    cri_course *course = &flying->course;
    const uint16_t then = CRI_READ_SHORT(flight->then);
    const int is_last_lap = now - course->began == CRI_READ(flight->end);
    if (is_last_lap && then == 0) return CRI_READ_POINTER(cri_span, flight->last);
    if (!cri_move_anchor(course, CRI_READ(flight->shift_x), CRI_READ(flight->shift_y))) return 0;
    if (is_last_lap) {
        if (course->before != 0 || now - course->began != 1)
            course->flags &= (uint16_t)~CRI_TAKEN_UP;
        course->before = (uint16_t)(course->flight + 1);
        course->flight = (uint16_t)(then - 1);
        course->began = now;
        flying->flight = cri_flight_of(stage, course->flight);
    }
    return CRI_READ_POINTER(cri_span, flying->flight->first);
}

/* Steps a flying ship to the first frame of its next span. */
CRI_SHARED void cri_next_span(cr_ship *ship, const cr_stage *stage, uint32_t now) {
    cri_flying *flying = &ship->as.flying;
    const cri_span *span = flying->span, *last = CRI_READ_POINTER(cri_span, flying->flight->last);
    const cri_span *again = CRI_READ_POINTER(cri_span, flying->flight->again);
    if (span == last && !again) {
        cri_leave_flight(ship);
        return;
    }
    span = span == last ? again : span + 1;
    if (span == last && !again) span = cri_end_trip(flying, stage, now);
    if (!span) {
        cr_ship_remove(ship);
        return;
    }
    cri_tell(ship, stage, span, now);
    cri_show(ship, span, 0);
}

/* A step that is more than a glide. It gives 1 if a glide is all that is left to do. */
CRI_SHARED int cri_step_in_full(cr_ship *ship, const cri_pool *pool) {
    cri_flying *flying = &ship->as.flying;
    /* A span that has any of these lasts for one frame, so they are never left set. */
    ship->marker_count = 0;
    ship->appeared = ship->finished = 0;
    if (ship->is_folded) {
        const cri_span *next = flying->span + 1;
        if (next < flying->last) {
            if (CRI_READ_SHORT(next->marker_count) != 0)
                cri_tell(ship, pool->stage, next, pool->now);
            cri_take_span(ship, next);
            return 1;
        }
        cri_next_span(ship, pool->stage, pool->now);
    } else if (ship->doing == CRI_DRIFTING) {
        cri_drift(ship);
    } else if (ship->doing == CRI_DIVING) {
        ship->as.diving.step(ship);
    } else if (ship->doing == CRI_WAITING) {
        if (pool->now == flying->course.began) cri_board(ship, pool->stage, pool->now);
    } else if (ship->doing == CRI_FLYING && flying->frames_left != 0) {
        flying->frames_left--;
        cri_place_at(ship, cri_advance(flying));
    } else {
        ship->doing = CRI_FLYING;
        cri_next_span(ship, pool->stage, pool->now);
    }
    return 0;
}

/* Alone in a function, this loop keeps its registers and its short branches. */
CRI_SHARED void cri_step_ships(cr_ship *ship, const cr_ship *end, const cri_pool *pool) {
    for (; ship != end; ship++) {
        if (CRI_USUALLY(ship->glides != 0)) {
            ship->glides--;
        } else if (ship->doing == CRI_FREE || !cri_step_in_full(ship, pool)) {
            continue;
        }
        cri_glide_to(ship, cri_advance(&ship->as.flying));
    }
}
