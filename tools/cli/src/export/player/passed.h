/* ---- Waypoints and markers passed ------------------------------------------------------------ */

/* The waypoints or markers that a move passed, in order: all of them, at any speed.
 *
 *     cr_move move = cr_step_detailed(&ship, &level_swoop);
 *     cr_passed passed = cr_waypoints_passed(&move, &level_swoop);
 *     while (cr_next_passed(&passed)) fire_at(passed.index);
 *
 * One that the move lands on counts, and one that it starts on does not. Only `index` is public. */
typedef struct cr_passed {
    uint32_t index; /* The waypoint's number, or the marker's index. */
    const cr_track *track;
    const int32_t *markers; /* Null for waypoints. */
    uint32_t count;
    /* A run is a part of the move that goes one way and passes no end of the track. */
    uint32_t low, high; /* The indices that are left of the present run: `low` up to `high`. */
    uint32_t runs_left;
    int32_t from, to; /* Where the first run starts, and where the last one ends. */
    uint16_t mode, is_backward, has_begun, are_in_flash;
} cr_passed;

/* The markers that a move passed, as indices into `count` ascending distances. One that is beyond
 * an end of the track is passed only in CR_EXTEND. */
static inline cr_passed cr_markers_passed(const cr_move *move, const cr_track *track,
                                          const int32_t *distances, uint32_t count) {
    cr_passed passed;
    passed.index = passed.low = passed.high = 0;
    passed.track = track;
    passed.markers = distances;
    passed.count = count;
    passed.runs_left = count == 0 ? 0 : move->ends_passed + 1;
    passed.from = move->from;
    passed.to = move->to;
    passed.mode = move->mode;
    passed.is_backward = move->is_backward;
    passed.has_begun = passed.are_in_flash = 0;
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

static inline int32_t cri_distance_of(const cr_passed *passed, uint32_t index) {
    if (!passed->markers) return cr_waypoint(passed->track, index);
    return passed->are_in_flash ? (int32_t)CRI_READ(passed->markers[index])
                                : passed->markers[index];
}

/* How many of the waypoints or markers are before a distance, or with `or_at`, exactly on it. */
CRI_SHARED uint32_t cri_count_before(const cr_passed *passed, int32_t distance, int or_at) {
    uint32_t low = 0, high = passed->count;
    while (low < high) {
        uint32_t middle = low + ((high - low) >> 1);
        int32_t at = cri_distance_of(passed, middle);
        if (at < distance || (or_at && at == distance)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Finds the indices on the next run. It covers its end, and its start only after a jump to there.
 */
CRI_SHARED void cri_begin_run(cr_passed *passed) {
    const int32_t length = cr_length(passed->track);
    int32_t from = passed->from, to = passed->to;
    int follows_jump = 0;
    if (passed->has_begun) {
        if (passed->mode == CR_PING_PONG) {
            passed->is_backward = !passed->is_backward;
        } else {
            follows_jump = 1;
        }
        from = passed->is_backward ? length : 0;
    }
    passed->has_begun = 1;
    if (--passed->runs_left != 0) to = passed->is_backward ? 0 : length;
    if (passed->is_backward) {
        passed->low = cri_count_before(passed, to, 0);
        passed->high = cri_count_before(passed, from, follows_jump);
    } else {
        passed->low = cri_count_before(passed, from, !follows_jump);
        passed->high = cri_count_before(passed, to, 1);
    }
}

/* Sets `index` to the next one passed, or gives 0 if there are no more. */
static inline int cr_next_passed(cr_passed *passed) {
    /* If a part of a lap and a whole one each way hold none, a million more laps hold none. */
    int tries = 3;
    while (passed->low >= passed->high) {
        if (passed->runs_left == 0 || tries-- == 0) return 0;
        cri_begin_run(passed);
    }
    passed->index = passed->is_backward ? --passed->high : passed->low++;
    return 1;
}
