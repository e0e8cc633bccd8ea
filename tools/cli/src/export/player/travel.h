/* ---- A follower's rules ---------------------------------------------------------------------- */

/* A pose moved by the laps of CR_REPEAT. `placement` may be null. */
CRI_SHARED cr_pose cri_after_laps(cr_pose pose, int16_t laps, const cr_track *track,
                                  const cr_placement *placement) {
    const cri_piece *first = cri_first(track), *last = cri_last(track);
    cr_pose from = pose, to = pose;
    from.x = (int32_t)CRI_READ(first->x);
    from.y = (int32_t)CRI_READ(first->y);
    to.x = (int32_t)CRI_READ(last->x);
    to.y = (int32_t)CRI_READ(last->y);
    if (placement) {
        from = cr_place(placement, from);
        to = cr_place(placement, to);
    }
    pose.x = cri_add_repeatedly(pose.x, (int32_t)((uint32_t)to.x - (uint32_t)from.x), laps);
    pose.y = cri_add_repeatedly(pose.y, (int32_t)((uint32_t)to.y - (uint32_t)from.y), laps);
    return pose;
}

/* The heading with which the track arrives at a piece's start. A follower that is returning leaves
 * a corner that way, and a seam is a corner too: between two laps, or of a closed loop. */
static inline uint16_t cri_heading_into(const cri_piece *piece, const cr_track *track,
                                        uint8_t mode) {
    const cri_piece *last = cri_last(track);
    int32_t distance = cri_start(piece);
    if (piece != cri_first(track)) {
        if (piece != last) piece--;
    } else if (mode == CR_REPEAT || (mode == CR_LOOP && cri_is_closed(track))) {
        piece = last;
        distance = cri_start(last);
    }
    return cri_pose_on(piece, distance).heading;
}

/* A follower's pose by every rule, given the piece that it is on. `placement` may be null. */
CRI_SHARED cr_pose cri_pose_in_full(const cr_follower *follower, const cr_track *track,
                                    const cri_piece *piece, const cr_placement *placement) {
    int32_t distance = cr_distance(follower), held = cri_clamp(distance, 0, cr_length(track));
    cr_pose pose = cri_pose_on(piece, held);
    if (cr_is_returning(follower) && held == cri_start(piece)) {
        pose.heading = cri_heading_into(piece, track, follower->mode);
    }
    if (placement) pose = cr_place(placement, pose);
    if (follower->mode == CR_EXTEND && distance != held) pose = cr_ahead(pose, distance - held);
    if (cr_is_returning(follower)) pose.heading ^= CRI_HALF_TURN;
    return follower->laps == 0 ? pose : cri_after_laps(pose, follower->laps, track, placement);
}

/* Takes up a copy of a piece, facing the way that the follower does. */
CRI_HOT void cri_carry(cr_follower *follower, const cri_piece *piece) {
    cri_unpack(&follower->terms, piece);
    if (cr_is_returning(follower)) follower->terms.heading ^= (uint32_t)CRI_HALF_TURN << 16;
}

/* Moves the carried piece by the laps of CR_REPEAT, unless a point of it might saturate. */
static inline int cri_carry_laps(cr_follower *follower, const cr_track *track) {
    const int32_t safe = CRI_MAX / 4;
    cr_pose origin;
    origin.x = (int32_t)follower->terms.x;
    origin.y = (int32_t)follower->terms.y;
    origin.heading = 0;
    origin = cri_after_laps(origin, follower->laps, track, 0);
    follower->terms.x = (uint32_t)origin.x;
    follower->terms.y = (uint32_t)origin.y;
    return follower->span < (uint32_t)safe && cri_clamp(origin.x, -safe, safe) == origin.x &&
           cri_clamp(origin.y, -safe, safe) == origin.y;
}

/* Puts a follower at a distance, and sets its terms. It carries the piece there if that alone gives
 * its next poses. Otherwise it holds this one pose, and takes its next step by every rule. */
static inline void cri_settle(cr_follower *follower, const cr_track *track, int32_t distance) {
    const cri_piece *piece = follower->piece, *last = cri_last(track);
    cr_pose pose;
    if (follower->track != track || distance < cri_start(piece) ||
        (piece != last && distance >= cri_start(piece + 1))) {
        piece = cri_find(track, distance);
    }
    follower->track = track;
    follower->piece = piece;
    follower->start = CRI_READ(piece->start);
    follower->into = (uint32_t)distance - follower->start;
    if (piece != last && (int32_t)follower->into > 0 && follower->delay == 0 &&
        !cr_is_finished(follower)) {
        follower->span = CRI_READ(piece[1].start) - follower->start;
        cri_carry(follower, piece);
        if (follower->laps == 0 || cri_carry_laps(follower, track)) return;
    }
    follower->span = 0;
    pose = cri_pose_in_full(follower, track, piece, 0);
    cri_hold(&follower->terms, pose.x, pose.y, pose.heading);
}

/* The rule at the ends for CR_ONCE and CR_EXTEND. `amount` is the move before any delay. */
static inline void cri_run_out(cr_follower *follower, cr_move *move, int32_t amount,
                               int32_t length) {
    int32_t target = move->to, held = cri_clamp(target, 0, length);
    int was_here = cr_is_finished(follower) && cri_clamp(move->from, 0, length) == held;
    int is_finished = held == (amount < 0 ? 0 : length) || (amount == 0 && was_here);
    cri_set_finished(follower, is_finished);
    if (is_finished && !was_here) {
        move->leftover = target == CRI_MIN ? CRI_MAX : target < 0 ? -target : target - held;
    }
    if (follower->mode == CR_ONCE) move->to = held;
}

/* The rule for the modes that go on for ever, when a move of this `size` reaches an end. */
static inline void cri_go_round(cr_follower *follower, cr_move *move, uint32_t size,
                                int32_t length) {
    int is_backward = move->is_backward != 0, is_ping_pong = follower->mode == CR_PING_PONG;
    uint32_t travelled, grace, laps;
    if (move->from > length) move->from = length;
    /* Measured from the end that is behind it. */
    travelled = (uint32_t)(is_backward ? length - move->from : move->from) + size;
    /* Landing on the far end starts a loop's next lap. Any other end has to be passed. */
    grace = (is_ping_pong || is_backward) && travelled != 0;
    travelled -= grace;
    move->ends_passed = laps = cri_divide(&travelled, (uint32_t)length);
    travelled = length == 0 ? 0 : travelled + grace;

    if (is_ping_pong && (laps & 1) != 0) {
        cr_turn_round(follower);
        is_backward = !is_backward;
    } else if (follower->mode == CR_REPEAT) {
        int32_t count = laps > 0xffffu ? (int32_t)0xffffu : (int32_t)laps;
        int32_t total = follower->laps + (is_backward ? -count : count);
        follower->laps = (int16_t)cri_clamp(total, -0x7fff, 0x7fff);
    }
    move->to = is_backward ? length - (int32_t)travelled : (int32_t)travelled;
}

/* Starts the record of a move that has gone nowhere yet. */
CRI_HOT void cri_begin_move(cr_move *move, const cr_follower *follower, int32_t amount) {
    move->from = move->to = cr_distance(follower);
    move->leftover = 0;
    move->ends_passed = 0;
    move->is_backward = amount < 0;
    move->is_inside_piece = 0;
    move->was_finished = (uint16_t)cr_is_finished(follower);
}

/* Any move along the track's own direction, by every rule. The delay is spent first. */
CRI_SHARED void cri_travel(cr_follower *follower, const cr_track *track, int32_t amount,
                           cr_move *move) {
    const int32_t length = cr_length(track);
    const int32_t size = (amount < 0 ? -amount : amount) - follower->delay;
    cri_begin_move(move, follower, amount);
    follower->delay = size < 0 ? -size : 0;
    if (size >= 0) {
        move->is_backward = amount < 0 && size != 0;
        move->to = cri_saturating_add(move->from, move->is_backward ? -size : size);
        if (follower->mode == CR_ONCE || follower->mode == CR_EXTEND) {
            cri_run_out(follower, move, amount, length);
        } else if (move->to < 0 || move->to >= length) {
            cri_go_round(follower, move, (uint32_t)size, length);
        }
    }
    cri_settle(follower, track, move->to);
    /* Standing still passes nothing, even where the rules at an end shift it. */
    if (size == 0) {
        move->from = move->to;
        move->ends_passed = 0;
    }
}
