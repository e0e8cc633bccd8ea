/* ---- Moving a follower ----------------------------------------------------------------------- */

/* Takes the step if it ends strictly inside the carried piece, where no rule applies. */
CRI_HOT int cri_step_inside(cr_follower *follower, const cr_track *track) {
    uint32_t into = follower->into + (uint32_t)follower->velocity;
    if (!CRI_USUALLY(into < follower->span && into != 0 && follower->track == track)) return 0;
    follower->into = into;
    return 1;
}

/* Takes the step if it ends strictly inside the piece beside the carried one. That is the usual way
 * to leave a piece, and costs far less than cri_travel. */
CRI_HOT int cri_step_beside(cr_follower *follower, const cr_track *track) {
    const cri_piece *piece = follower->piece;
    uint32_t start, into, span;
    if (follower->span == 0 || follower->track != track || follower->laps != 0) return 0;
    if (follower->velocity >= 0) {
        if (++piece == cri_last(track)) return 0;
    } else {
        if (piece == cri_first(track)) return 0;
        piece--;
    }
    start = CRI_READ(piece->start);
    span = CRI_READ(piece[1].start) - start;
    into = follower->start + follower->into + (uint32_t)follower->velocity - start;
    if (into >= span || into == 0) return 0;
    follower->piece = piece;
    follower->start = start;
    follower->into = into;
    follower->span = span;
    cri_carry(follower, piece);
    return 1;
}

/* Takes a step that leaves the carried piece. */
CRI_SHARED void cri_step_outside(cr_follower *follower, const cr_track *track) {
    cr_move unused;
    if (!cri_step_beside(follower, track)) cri_travel(follower, track, follower->velocity, &unused);
}

/* Moves on by one frame, and gives the pose there. */
CRI_HOT cr_pose cr_step(cr_follower *follower, const cr_track *track) {
    if (!cri_step_inside(follower, track)) cri_step_outside(follower, track);
    return cri_evaluate(&follower->terms, follower->into);
}

/* Steps `count` followers and stores their poses. It inlines the change of piece too, so on a GBA
 * call it from ARM code in IWRAM. */
CRI_HOT void cr_step_all(cr_follower *followers, const cr_track *track, cr_pose *poses,
                         unsigned count) {
    for (; count != 0; count--, followers++, poses++) {
        uint32_t into;
        if (!cri_step_inside(followers, track) && !cri_step_beside(followers, track)) {
            cri_step_outside(followers, track);
        }
        into = followers->into;
        CRI_READ_AFRESH();
        *poses = cri_evaluate(&followers->terms, into);
    }
}

/* The pose where it is. */
CRI_SHARED cr_pose cr_follower_pose(const cr_follower *follower, const cr_track *track) {
    if (follower->track == track) return cri_evaluate(&follower->terms, follower->into);
    return cri_pose_in_full(follower, track, cri_find(track, cr_distance(follower)), 0);
}

static inline void cri_report(cr_move *move, const cr_follower *follower, const cr_track *track) {
    move->pose = cr_follower_pose(follower, track);
    move->finished = (uint16_t)cr_is_finished(follower);
    move->mode = follower->mode;
}

/* As cr_step, and also tells what happened on the way. */
static inline cr_move cr_step_detailed(cr_follower *follower, const cr_track *track) {
    cr_move move;
    cri_begin_move(&move, follower, follower->velocity);
    if (cri_step_inside(follower, track)) {
        move.to = cr_distance(follower);
        move.is_inside_piece = 1;
    } else {
        cri_travel(follower, track, follower->velocity, &move);
    }
    cri_report(&move, follower, track);
    return move;
}

/* Moves on as one step at a speed of `distance` would. To hand over to another track with no hitch,
 * advance a new follower by the old one's `leftover`. */
static inline cr_move cr_advance(cr_follower *follower, const cr_track *track, int32_t distance) {
    cr_move move;
    cri_travel(follower, track, cri_oriented(follower, distance), &move);
    cri_report(&move, follower, track);
    return move;
}

/* Goes to where a new follower would be after moving by `distance`. Any delay is dropped. */
static inline cr_pose cr_seek(cr_follower *follower, const cr_track *track, int32_t distance) {
    cr_move unused;
    cri_restart(follower, cr_speed(follower), follower->mode);
    cri_travel(follower, track, cri_oriented(follower, distance), &unused);
    /* It has arrived nowhere yet, so its next step may still finish with a leftover. */
    cri_set_finished(follower, 0);
    return cr_follower_pose(follower, track);
}

/* The pose where it is, on a mirrored or moved track. Beyond the ends and after a lap of CR_REPEAT,
 * Rust places the track first and then goes on from it, so cr_place alone would give other bits. */
static inline cr_pose cr_follower_pose_placed(const cr_follower *follower, const cr_track *track,
                                              const cr_placement *placement) {
    if (follower->span != 0 && follower->track == track && follower->laps == 0) {
        return cr_place(placement, cr_follower_pose(follower, track));
    }
    return cri_pose_in_full(follower, track, cri_find(track, cr_distance(follower)), placement);
}

/* As cr_step, on a mirrored or moved track. */
static inline cr_pose cr_step_placed(cr_follower *follower, const cr_track *track,
                                     const cr_placement *placement) {
    if (!cri_step_inside(follower, track)) cri_step_outside(follower, track);
    return cr_follower_pose_placed(follower, track, placement);
}

/* As cr_step_detailed, on a mirrored or moved track. */
static inline cr_move cr_step_detailed_placed(cr_follower *follower, const cr_track *track,
                                              const cr_placement *placement) {
    cr_move move = cr_step_detailed(follower, track);
    move.pose = cr_follower_pose_placed(follower, track, placement);
    return move;
}
