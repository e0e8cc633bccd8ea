/* ---- Waypoints and markers passed ------------------------------------------------------------ */

/* The waypoints or markers that a move passed, in order: all of them, at any speed.
 *
 *     cr_move move = cr_step_detailed(&ship, &level_swoop);
 *     cr_passed passed = cr_waypoints_passed(&move, &level_swoop);
 *     while (cr_next_passed(&passed)) fire_at(passed.index);
 *
 * One that the move lands on counts, and one that it starts on does not. But a marker on the end
 * where a ride starts is told as the ride leaves it. Only `index` is public. */
typedef struct cr_passed {
    uint32_t index; /* The waypoint's number, or the marker's index. */
    const cr_track *track;
    const int32_t *markers; /* Null for waypoints. */
    uint32_t count;
    /* A run is a part of the move that goes one way and passes no end of the track. What is left of
     * the present one goes from `here` to `run_end`. Of those that lie at `here`, the indices from
     * `split` on are left going forward, and those before it going backward. */
    int32_t here, run_end;
    uint32_t split, runs_left;
    int32_t end; /* Of the last run. */
    uint16_t mode, is_backward, was_finished, are_in_flash;
} cr_passed;

static inline void cri_begin_run(cr_passed *passed, int32_t from, int includes_start) {
    passed->here = from;
    passed->split = includes_start == (passed->is_backward != 0) ? passed->count : 0;
    passed->run_end = passed->end;
    if (passed->runs_left != 0)
        passed->run_end = passed->is_backward ? 0 : cr_length(passed->track);
}

/* The markers that a move passed, as indices into `count` distances in any order. One that is
 * beyond an end of the track is passed only in CR_EXTEND. */
static inline cr_passed cr_markers_passed(const cr_move *move, const cr_track *track,
                                          const int32_t *distances, uint32_t count) {
    cr_passed passed;
    passed.index = 0;
    passed.track = track;
    passed.markers = distances;
    passed.count = count;
    passed.runs_left = move->ends_passed;
    passed.end = move->to;
    passed.mode = move->mode;
    passed.is_backward = move->is_backward;
    passed.was_finished = move->was_finished;
    passed.are_in_flash = 0;
    cri_begin_run(&passed, move->from, 0);
    return passed;
}

/* The waypoints that a move passed. A loop's seam is two: the last, and number 0. */
static inline cr_passed cr_waypoints_passed(const cr_move *move, const cr_track *track) {
    return cr_markers_passed(move, track, 0, move->is_inside_piece ? 0 : cr_waypoint_count(track));
}

/* On an AVR a level's distances are in flash, and the game's own are not. Their types tell. */
#ifdef __AVR__
static inline cr_passed cri_markers_passed(const cr_move *move, const cr_track *track,
                                           const void *distances, uint32_t count, int are_stored) {
    cr_passed passed = cr_markers_passed(move, track, (const int32_t *)distances, count);
    passed.are_in_flash = (uint16_t)are_stored;
    return passed;
}
#define CRI_IS_STRUCT(value) (__builtin_classify_type(value) == 12)
#define cr_markers_passed(move, track, distances, count)                                           \
    cri_markers_passed(move, track, distances, count, CRI_IS_STRUCT(*(distances)))
#endif

/* Sets `*at` to the distance at which the present run tells one, or gives 0 if it does not. A
 * marker that is told on leaving an end counts as lying a hair farther in. */
static inline int cri_told_at(const cr_passed *passed, uint32_t index, int32_t *at) {
    const int can_finish = passed->mode == CR_ONCE || passed->mode == CR_EXTEND;
    if (!passed->markers) {
        *at = cr_waypoint(passed->track, index);
        return 1;
    }
    *at = passed->are_in_flash ? (int32_t)CRI_READ(passed->markers[index]) : passed->markers[index];
    if (!passed->is_backward) {
        if (*at == 0 && !passed->was_finished) *at = 1;
        return 1;
    }
    if (*at == 0) return passed->mode != CR_PING_PONG;
    if (can_finish && !passed->was_finished && *at == cr_length(passed->track)) --*at;
    return 1;
}

/* Goes to the nearest that is left of the present run, or gives 0. */
CRI_SHARED int cri_next_in_run(cr_passed *passed) {
    int32_t nearest = passed->run_end, at;
    uint32_t index = 0, end = passed->count;
    int is_found = 0;
    if (!passed->markers) {
        /* Waypoints ascend, so only those at `here` and one to each side need a look. */
        const uint32_t next = (uint32_t)cri_waypoint_of(cri_find(passed->track, passed->here)) + 1;
        if (passed->here > 0) index = cri_waypoint_of(cri_find(passed->track, passed->here - 1));
        if (next < end) end = next + 1;
    }
    for (; index < end; index++) {
        if (!cri_told_at(passed, index, &at)) continue;
        if (at == passed->here) {
            if ((index < passed->split) != (passed->is_backward != 0)) continue;
        } else if ((at < passed->here) != (passed->is_backward != 0)) {
            continue;
        }
        if (passed->is_backward ? at < nearest : at > nearest || (at == nearest && is_found))
            continue;
        nearest = at;
        passed->index = index;
        is_found = 1;
    }
    if (!is_found) return 0;
    passed->here = nearest;
    passed->split = passed->index + !passed->is_backward;
    return 1;
}

/* Sets `index` to the next one passed, or gives 0 if there are no more. */
static inline int cr_next_passed(cr_passed *passed) {
    if (passed->count == 0) return 0;
    /* If a part of a lap and a whole one each way hold none, a million more laps hold none. */
    for (int runs = 0; !cri_next_in_run(passed); runs++) {
        const int turns_round = passed->mode == CR_PING_PONG;
        if (passed->runs_left == 0 || runs == 3) return 0;
        passed->runs_left--;
        if (turns_round) passed->is_backward = !passed->is_backward;
        cri_begin_run(passed, passed->is_backward ? cr_length(passed->track) : 0, !turns_round);
    }
    return 1;
}
